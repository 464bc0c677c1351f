// A typed number in the digits 0 to 9, from any script's, without the marks that set its direction.

export function plainDigits(typed) {
  // Every script's digits run from zero to nine, so count back to the start of the run.
  function digitOf(character) {
    let zero = character.codePointAt(0);
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return (character.codePointAt(0) - zero) % 10;
  }

  return typed.replace(/\p{Nd}/gu, digitOf).replace(/\p{Cf}/gu, "").trim();
}
