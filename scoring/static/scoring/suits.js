// Italian or French suits. The cookie is the one in views/suits.py; reading it here works with no connection.

import { suitSymbol as italianSymbol, make, one, words } from "./page.js";

const A_YEAR = 365 * 24 * 60 * 60;
const italian = { ...words };
const isFrench = () => document.cookie.split("; ").includes("scopa_suits=french");
const reword = () => Object.assign(words, isFrench() ? italian.french : italian);

export function suitSymbol(suit) {
  const symbol = italianSymbol(suit);
  const use = one("use", symbol);
  use.setAttribute("href", use.getAttribute("href").replace(/#.*/, isFrench() ? `#french-${suit}` : `#${suit}`));
  return symbol;
}

export function suitsSwitch(redraw) {
  const onclick = ({ target }) => {
    document.cookie = `scopa_suits=${target.checked ? "french" : "italian"}; max-age=${A_YEAR}; path=/; samesite=lax`;
    reword();
    redraw();
  };
  const box = make("input", { type: "checkbox", checked: isFrench(), "data-switch": "suits", onclick });
  return make("label", { class: "check suits" }, box, words.french_suits);
}

reword();
