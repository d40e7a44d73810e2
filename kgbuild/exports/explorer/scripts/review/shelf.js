// What the browser keeps for this page. Each value has a key of its own, so that tabs do not overwrite each other.
"use strict";

class Shelf {
  constructor(prefix) {
    Object.assign(this, { prefix, values: new Map(), isLasting: true, onOutsideChange: () => {} });
    this.attempt(() => Object.keys(localStorage).forEach((key) => this.take(key, localStorage.getItem(key))));
    addEventListener("storage", ({ key, newValue }) => key && this.take(key, newValue) && this.onOutsideChange());
  }

  take(storedKey, json) {
    if (!storedKey.startsWith(this.prefix)) return false;
    const key = storedKey.slice(this.prefix.length);
    if (json === null) this.values.delete(key);
    else this.values.set(key, JSON.parse(json));
    return true;
  }

  set(key, value) {
    this.values.set(key, value);
    this.attempt(() => localStorage.setItem(this.prefix + key, JSON.stringify(value)));
  }

  delete(key) {
    this.values.delete(key);
    this.attempt(() => localStorage.removeItem(this.prefix + key));
  }

  // Storage may be switched off or full. The values then last only as long as the page.
  attempt(action) {
    try {
      action();
    } catch {
      this.isLasting = false;
    }
  }
}
