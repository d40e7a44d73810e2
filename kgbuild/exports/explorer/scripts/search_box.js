// The search box and its list of matches.
"use strict";

const FIRST_MATCHES = 12;
const MORE_MATCHES = 100;

function setUpSearch(graph, router) {
  const index = new Search(graph);
  const search = byId("search");
  const matches = byId("matches");
  const close = () => matches.replaceChildren();

  function match(node) {
    const notes = [...node.codes.map(({ code }) => code), ...node.aliases];
    const ingredients = linked(node, "INGREDIENT").map(({ name }) => name);
    if (ingredients.length) notes.unshift(`制剂 product of ${ingredients.join("、")}`);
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
    const { found, meant } = index.find(text);
    const near = text && !found.length ? index.near(text) : [];
    const say = (words) => element("p", { role: "status" }, small(words));
    matches.replaceChildren(...[...found.slice(0, count), ...near].map(match));
    if (found.length && !meant) matches.prepend(say("没有此名称，以下名称含有它 No such name. These contain it"));
    if (text && !found.length)
      matches.prepend(say(near.length ? "没有找到，相近的有 No match. Near names" : "没有找到 No match"));
    if (found.length > count) {
      const more = () => {
        list(count + MORE_MATCHES);
        matches.querySelectorAll("button")[count].focus();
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
    else if (isEntered && index.find(search.value).meant) stops[1].click();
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
    if (event.key !== "/" || event.target.matches("dialog *, textarea, input:not([type=checkbox], [type=range])"))
      return;
    event.preventDefault();
    search.focus();
    search.select();
  });
  if (!narrowScreen.matches && location.hash.length < 2) search.focus(); // On a phone it would raise the keyboard.
}
