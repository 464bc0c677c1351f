// What a browser or a tab remembers. Its storage may be null, or throw; a value then lasts as long
// as the page.

export const [browserMemory, tabMemory] = ["localStorage", "sessionStorage"].map((storage) => {
  const unsaved = new Map();
  return {
    get(key) {
      try {
        return unsaved.get(key) ?? window[storage].getItem(key);
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[storage].setItem(key, value);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
});
