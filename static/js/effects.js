// What motion.css cannot do alone: knowing where the shoe and the dealer are, and sound.

import { browserMemory, tabMemory } from "./memory.js";
import { all, calm, html, main, MOMENT_MS, one } from "./page.js";

const MOMENT_SECONDS = MOMENT_MS / 1000;

const soundIsOn = () => browserMemory.get("blackjack-sound") === "on";
let audio, speaker;

// Tells each element how far it is from `origin`, for its animation to start or end there.
function aim(elements, origin) {
  const from = one(origin).getBoundingClientRect();
  const places = elements.map((element) => element.getBoundingClientRect());
  elements.forEach(({ style }, index) => {
    style.setProperty("--x", `${from.x + from.width / 2 - places[index].x - places[index].width / 2}px`);
    style.setProperty("--y", `${from.y - places[index].y}px`);
  });
}

function fading(source, at, seconds, volume) {
  const gain = new GainNode(audio, { gain: 0 });
  const start = audio.currentTime + at;
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  gain.connect(speaker);
  source.start(start);
  source.stop(start + seconds);
  return gain;
}

function tone(frequency, at, seconds) {
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  source.connect(fading(source, at, seconds, 0.08));
}

function cardSound(at) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 5, audio.sampleRate);
  buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const paper = new BiquadFilterNode(audio, { type: "bandpass", frequency: 2400 });
  source.connect(paper).connect(fading(source, at, 0.16, 0.25));
}

const chipsSound = (at) => [2900, 3400, 3100].forEach((pitch, n) => tone(pitch, at + n * 0.06, 0.05));
const tune = (pitches, at) => pitches.forEach((pitch, n) => tone(pitch, at + n * 0.11, 0.6));
const TUNES = {
  bust: [233, 175],
  win: [523, 659, 784],
  21: [523, 659, 784, 1047],
  match: [523, 659, 784, 1047, 784, 1047, 1319],
};

// A phone suspends or closes a context when it sleeps, or when a call comes.
function wakeAudio() {
  if (!soundIsOn()) return;
  if (!audio || audio.state === "closed") audio = new AudioContext();
  audio.resume().catch(() => {});
  speaker?.disconnect(); // and with it whatever was still to come
  speaker = new GainNode(audio);
  speaker.connect(audio.destination);
}

function playSounds(secondsPerMoment) {
  if (!audio || audio.state === "closed" || !soundIsOn()) return;
  const game = main().dataset;
  const moments = all(".card[data-at], .card[data-turns]").map(({ dataset }) => dataset.at ?? dataset.turns);
  new Set(moments.map((moment) => moment * secondsPerMoment)).forEach(cardSound);
  if (moments.length && all(".result").length) chipsSound(game.at * secondsPerMoment);
  if (game.moment) tune(TUNES[game.moment], game.at * secondsPerMoment + 0.2);
}

// Whether the cards of the page on show are arriving, and have not been seen before.
export const isNews = () => !html.classList.contains("seen");

// A felt that has to scroll shows the hand in play, the end of a match, or else this screen's own seat.
function showHand() {
  (one(".hand.active, .finale") ?? one(".near"))?.scrollIntoView({ block: "nearest" });
}

const showSwitch = () => one("#sound")?.setAttribute("aria-pressed", soundIsOn());

addEventListener("page:shown", () => {
  const token = one("[name=turn]")?.value;
  const isNew = tabMemory.get("blackjack-seen") !== token;
  tabMemory.set("blackjack-seen", token);
  showSwitch();
  html.classList.add("seen"); // so that things are measured where they come to rest
  if (isNew || !one(".felt")?.scrollTop) showHand();
  if (!isNew || !one(".shoe")) return;
  aim(all(".card[data-at]"), ".shoe");
  aim(all(".stack.won, .stack.lost"), ".dealer");
  html.classList.remove("seen");
  playSounds(calm.matches ? 0 : MOMENT_SECONDS);
});

addEventListener("resize", showHand);
addEventListener("animationend", ({ animationName }) => animationName === "full-size" && showHand());
addEventListener("toggle", ({ target }) => target.id === "story" && showHand(), { capture: true });

// Browsers allow sound only from within a press.
addEventListener("form:sent", wakeAudio);
addEventListener("page:arriving", wakeAudio);
addEventListener("turn:mine", () => audio && soundIsOn() && tune([880, 1175], 0));

addEventListener("page:hurried", () => {
  wakeAudio();
  playSounds(0);
});

addEventListener("click", ({ target }) => {
  if (target.closest("#sound")) browserMemory.set("blackjack-sound", soundIsOn() ? "off" : "on");
  showSwitch();
  if (audio?.state !== "running") wakeAudio();
  if (!target.closest("#sound, .chip") || !soundIsOn()) return;
  wakeAudio();
  chipsSound(0);
});
