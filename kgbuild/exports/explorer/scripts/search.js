// The search box and its list of matches.
"use strict";

const FIRST_MATCHES = 12;
const MORE_MATCHES = 100;

function setUpSearch(graph, router) {
  const search = byId("search");
  const matches = byId("matches");
  const close = () => matches.replaceChildren();

  function match(node) {
    const notes = [...node.codes.map(({ code }) => code), ...node.aliases];
    if (node.ingredients.length)
      notes.unshift(`制剂 product of ${node.ingredients.map(({ name }) => name).join("、")}`);
    return button(
      "match",
      () => {
        close();
        router.open(node);
      },
      dot(graph.colour(node.types[0])),
      node.name,
      " ",
      small(notes.join("、")),
    );
  }

  function list(count) {
    const text = search.value.trim();
    const found = text ? graph.search(text) : [];
    matches.replaceChildren(...found.slice(0, count).map(match));
    if (text && !found.length) matches.append(element("p", { role: "status" }, small("没有找到 No match")));
    if (found.length > count) {
      const more = () => {
        list(count + MORE_MATCHES);
        matches.children[count].focus();
      };
      matches.append(
        button(
          "link",
          more,
          `共 ${counted(found.length)} 个，显示更多 ${count} of ${counted(found.length)}: show more`,
        ),
      );
    }
  }

  search.oninput = () => list(FIRST_MATCHES);
  byId("finder").onkeydown = (event) => {
    if (event.isComposing || event.keyCode === 229) return; // An input method uses these keys itself.
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isEntered = event.key === "Enter" && event.target === search;
    if ((step || isEntered) && !matches.children.length) list(FIRST_MATCHES);
    const stops = [search, ...matches.querySelectorAll("button")];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (isEntered) stops[1]?.click();
    else if (event.key === "Escape") {
      close();
      search.focus();
    }
    if (step || isEntered) event.preventDefault();
  };
  document.addEventListener("focusin", (event) => byId("finder").contains(event.target) || close());
  document.addEventListener(
    "pointerdown",
    (event) => {
      if (event.target === search) list(FIRST_MATCHES);
      else if (!matches.contains(event.target)) close();
    },
    true,
  );
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("textarea, input:not([type=checkbox], [type=range])")) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
  if (!narrowScreen.matches && location.hash.length < 2) search.focus(); // On a phone it would raise the keyboard.
}
