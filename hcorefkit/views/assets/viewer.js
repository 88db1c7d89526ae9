// The controls: choosing a document and an error kind, and following a chain by pointer or keyboard.

const LISTED_CHAINS = 200;
const byId = (id) => document.getElementById(id);
const stored = document.querySelectorAll("script.document");
const index = JSON.parse(byId("index").textContent);
const state = { number: 0, doc: null, code: "", current: null, error: null, marked: {} };

const isDrawn = (mention) => mention?.pieces[0]?.isConnected;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const errorCount = ({ errors }) => (state.code ? (errors[state.code] ?? 0) : sum(Object.values(errors)));
const hasKind = (entry) => !state.code || errorCount(entry) > 0;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function hindi(text, className = "") {
  return Object.assign(element("bdi", className, text), { lang: "hi" });
}

function listDocuments() {
  const options = document.createDocumentFragment();
  index.forEach((entry, number) => {
    const errors = errorCount(entry);
    const name = errors ? `${entry.name} (${counted(errors, "error")})` : entry.name;
    if (hasKind(entry)) options.append(new Option(name, number));
  });
  byId("documents").replaceChildren(options);
}

function listChains() {
  const chains = state.doc.sides[0].chains.filter((chain) => chain.mentions.length > 1 && chain.mentions.some(isDrawn));
  chains.sort((a, b) => b.mentions.length - a.mentions.length);
  const items = chains.slice(0, LISTED_CHAINS).map((chain) => {
    const tag = paint(element("span", "tag", chain.number), chain);
    const name = hindi(wordsOf(state.doc, state.doc.sides[0].mentions[chain.name]));
    const button = element("button", "", tag, name, element("span", "faint", `×${chain.mentions.length}`));
    button.onclick = () => select(chain.mentions.find(isDrawn));
    return element("li", "", button);
  });
  if (chains.length > LISTED_CHAINS) items.push(element("li", "faint", `and ${chains.length - LISTED_CHAINS} shorter`));
  byId("chains").replaceChildren(...(items.length ? items : [element("li", "faint", "none")]));
}

function showDocument(number) {
  const picker = byId("documents");
  state.number = picker.value = number;
  byId("previous").disabled = picker.selectedIndex === 0;
  byId("next").disabled = picker.selectedIndex === picker.length - 1;
  state.doc = connect(JSON.parse(stored[number].textContent));
  const singletons = byId("show-singletons").checked;
  const isShown = (mention) => singletons || mention.chain.mentions.length > 1;
  byId("text").replaceChildren(drawText(state.doc, state.code, isShown));
  document.querySelector("main").scrollTop = 0;
  listChains();
  select(null);
}

function turnDocument(step) {
  const picker = byId("documents");
  const option = picker.options[picker.selectedIndex + step];
  if (option) showDocument(Number(option.value));
}

function mark(className, mentions) {
  for (const piece of state.marked[className] ?? []) piece.classList.remove(className);
  state.marked[className] = mentions.flatMap((mention) => mention.pieces);
  for (const piece of state.marked[className]) piece.classList.add(className);
}

// The mention's chain, and the chain that holds the same mention on the other side.
function chainsOf(mention) {
  return mention ? mention.chain.mentions.concat(mention.twin?.chain.mentions ?? []) : [];
}

function describe(mention) {
  const { chain, side } = mention;
  const owner = state.doc.sides.length === 1 ? "Chain" : side === state.doc.sides[0] ? "Gold chain" : "Response chain";
  const lines = [
    element("h2", "", `${owner} ${chain.number}, mention ${mention.place + 1} of ${chain.mentions.length}`),
    element("p", "", hindi(wordsOf(state.doc, mention), "words")),
  ];
  if (mention.score !== undefined) lines.push(element("p", "", `Mention probability ${Math.round(mention.score * 100)}%`));
  for (const link of mention.links) {
    const target = side.mentions[link[0]];
    lines.push(element("p", "", `Link ${describeLink(link)}`, ...(target ? [" → ", hindi(wordsOf(state.doc, target))] : [])));
  }
  for (const { code, message } of mention.errors) lines.push(element("p", "", element("span", "badge", code), ` ${message}`));
  return lines;
}

function select(mention) {
  state.current = mention;
  mark("followed", chainsOf(mention));
  mark("current", mention ? [mention] : []);
  byId("details").replaceChildren(...(mention ? describe(mention) : []));
  mention?.pieces[0].focus({ preventScroll: true });
  mention?.pieces[0].scrollIntoView({ block: "nearest" });
}

function selectAlong(mentions, from, step) {
  for (let at = from + step; at >= 0 && at < mentions.length; at += step) {
    if (isDrawn(mentions[at])) return select(mentions[at]);
  }
}

function stepMention(step, withinChain) {
  const { current } = state;
  if (!current) selectAlong(state.doc.sides[0].mentions, -1, 1);
  else if (withinChain) selectAlong(current.chain.mentions, current.place, step);
  else selectAlong(current.side.mentions, current.index, step);
}

function switchSide() {
  const { current, doc } = state;
  if (!current || doc.sides.length === 1) return;
  const others = doc.sides.find((side) => side !== current.side).mentions.filter(isDrawn);
  const near = others.find((mention) => mention.spans[0][0] >= current.spans[0][0]) ?? others.at(-1);
  if (near) select(isDrawn(current.twin) ? current.twin : near);
}

// Goes on from the chosen mention and, past a document's last error, to the next document that has one.
function stepError(step) {
  const { current, doc } = state;
  const errors = doc.errors.filter((error) => !state.code || error.code === state.code);
  if (step < 0) errors.reverse();
  const isAhead = (error) => !current || step * (error.leader.spans[0][0] - current.spans[0][0]) > 0;
  const at = state.error?.leader === current ? errors.indexOf(state.error) : -1;
  const error = at < 0 ? errors.find(isAhead) : errors[at + 1];
  if (error) {
    state.error = error;
    return select(error.leader);
  }
  for (let number = state.number + step; index[number]; number += step) {
    if (!errorCount(index[number])) continue;
    showDocument(number);
    return stepError(step);
  }
}

const KEYS = {
  ArrowLeft: () => stepMention(-1, false),
  ArrowRight: () => stepMention(1, false),
  ArrowUp: () => stepMention(-1, true),
  ArrowDown: () => stepMention(1, true),
  o: switchSide,
  p: () => stepError(-1),
  n: () => stepError(1),
  "[": () => turnDocument(-1),
  "]": () => turnDocument(1),
  Escape: () => select(null),
};
const KEY_AT = { KeyO: "o", KeyP: "p", KeyN: "n", BracketLeft: "[", BracketRight: "]" };

function start() {
  const text = byId("text");
  const mentionAt = (event) => event.target.closest(".mention")?.mention ?? null;
  text.onclick = (event) => getSelection().isCollapsed && select(mentionAt(event));
  text.onmouseover = (event) => mark("hovered", chainsOf(mentionAt(event)));
  text.onmouseleave = () => mark("hovered", []);
  // While a mention has the focus, Shift+Tab leaves the text in one step.
  text.addEventListener("focusin", (event) => (text.tabIndex = event.target === text ? 0 : -1));
  text.addEventListener("focusout", () => (text.tabIndex = 0));
  text.onkeydown = (event) => {
    // The key's position counts too, so that the keys work with a Devanagari layout.
    const key = event.key.codePointAt(0) > 127 ? KEY_AT[event.code] : event.key;
    if (!Object.hasOwn(KEYS, key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[key]();
    if (!state.current) text.focus({ preventScroll: true });
  };
  byId("previous").onclick = () => turnDocument(-1);
  byId("next").onclick = () => turnDocument(1);
  byId("documents").onchange = (event) => showDocument(Number(event.target.value));
  byId("show-singletons").onchange = () => showDocument(state.number);
  byId("show-links").onchange = (event) => text.classList.toggle("with-links", event.target.checked);
  byId("filter")?.addEventListener("change", (event) => {
    state.code = event.target.value;
    listDocuments();
    showDocument(hasKind(index[state.number]) ? state.number : index.findIndex(hasKind));
  });
  listDocuments();
  showDocument(0);
}

if (index.length) start();
