// Draws one document: a row a sentence, with its mentions as nested elements.

const ROWS_PER_BLOCK = 20;
const HUES = [215, 28, 140, 300, 52, 185, 345, 95, 260, 8];

// Strings among the children become text nodes: nothing here ever parses markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function note(className, text) {
  const made = element("span", `note ${className}`);
  made.dataset.note = text;
  return made;
}

function paint(target, chain) {
  target.style.setProperty("--hue", HUES[(chain.number - 1) % HUES.length]);
  target.classList.toggle("singleton", chain.mentions.length === 1);
  return target;
}

// Turns the indexes that the page stores into references.
function connect(doc) {
  doc.sides.forEach((side, sideNumber) => {
    side.chains = side.chains.map(([number, name]) => ({ number, name, mentions: [] }));
    side.mentions.forEach((mention, index) => {
      const chain = side.chains[mention.chain];
      Object.assign(mention, { index, chain, side, place: chain.mentions.length, errors: [], pieces: [] });
      mention.links ??= [];
      mention.twin = doc.sides[1 - sideNumber]?.mentions[mention.twin];
      chain.mentions.push(mention);
    });
  });
  doc.errors = doc.errors.map(([code, message, leader, ...bySide]) => {
    const mentions = bySide.flatMap((indexes, side) => indexes.map((index) => doc.sides[side].mentions[index]));
    const error = { code, message, mentions, leader: mentions[leader] };
    for (const mention of mentions) mention.errors.push(error);
    return error;
  });
  return doc;
}

function spaceBefore(doc, word) {
  return doc.spaces?.[word] ?? " ";
}

function wordsOf(doc, mention) {
  const ofSpan = ([start, end]) =>
    doc.words.slice(start, end).map((word, offset) => (offset ? spaceBefore(doc, start + offset) : "") + word);
  return mention.spans.map((span) => ofSpan(span).join("")).join(" … ");
}

function describeLink([, kind, confidence]) {
  return [kind, confidence === null ? "" : `${Math.round(confidence * 100)}%`].filter(Boolean).join(" ");
}

// Draws one side of successive rows. A mention that crosses another, or the end of a row, becomes several pieces.
class SideWriter {
  constructor(doc, side, isShown) {
    this.doc = doc;
    this.open = [];
    this.next = 0;
    this.spans = side.mentions
      .filter(isShown)
      .flatMap((mention) => mention.spans.map(([start, end], part) => ({ mention, start, end, part })))
      .sort((a, b) => a.start - b.start || b.end - a.end);
    for (const mention of side.mentions) mention.pieces = [];
  }

  row(start, end) {
    this.cell = element("p");
    this.cell.lang = "hi";
    this.pending = "";
    this.open.splice(0).forEach((span) => this.enter(span));
    for (let word = start; word < end; word++) {
      if (word > start) this.pending += spaceBefore(this.doc, word);
      while (this.spans[this.next]?.start === word) this.begin(this.spans[this.next++]);
      this.pending += this.doc.words[word];
      this.finishAt(word + 1);
    }
    this.flush();
    return this.cell;
  }

  flush() {
    const parent = this.open.at(-1)?.piece ?? this.cell;
    if (this.pending) parent.append(this.pending);
    this.pending = "";
    return parent;
  }

  enter(span) {
    const piece = paint(element("span", "mention"), span.mention.chain);
    piece.mention = span.mention;
    span.mention.pieces.push(piece);
    this.flush().append(piece);
    span.piece = piece;
    this.open.push(span);
  }

  begin(span) {
    this.enter(span);
    span.piece.dataset.open = span.part ? "[…" : "[";
    if (span.part) return;
    span.piece.tabIndex = -1;
    span.piece.setAttribute("role", "button");
  }

  finishAt(end) {
    const outermost = this.open.findIndex((span) => span.end === end);
    if (outermost < 0) return;
    this.flush();
    const closed = this.open.splice(outermost);
    for (const span of closed) {
      if (span.end === end) this.label(span);
      else this.enter(span);
    }
  }

  label({ mention, piece, part }) {
    const isLast = part === mention.spans.length - 1;
    piece.dataset.close = isLast ? "]" : "…]";
    piece.append(note("chain", mention.chain.number));
    if (!isLast) return;
    for (const link of mention.links) piece.append(note("link", describeLink(link)));
    for (const { code } of mention.errors) piece.append(note("badge", code));
  }
}

// With an error `code`, only the rows that hold such an error are drawn.
function drawText(doc, code, isShown) {
  const writers = doc.sides.map((side) => new SideWriter(doc, side, isShown));
  let rows = doc.rows.map(([sentence, start, end]) => {
    const cells = writers.map((writer) => writer.row(start, end));
    const className = spaceBefore(doc, start).includes("\n") ? "row paragraph" : "row";
    return element("div", className, element("span", "number", sentence || ""), ...cells);
  });
  if (code) {
    const wrong = doc.errors.filter((error) => error.code === code).flatMap((error) => error.mentions);
    const kept = new Set(wrong.flatMap((mention) => mention.pieces).map((piece) => piece.closest(".row")));
    rows = rows.filter((row) => kept.has(row));
    for (const row of rows) {
      for (const badge of row.querySelectorAll(".badge")) badge.hidden = badge.dataset.note !== code;
    }
  }
  const text = document.createDocumentFragment();
  for (let first = 0; first < rows.length; first += ROWS_PER_BLOCK) {
    const block = element("div", "block", ...rows.slice(first, first + ROWS_PER_BLOCK));
    block.style.setProperty("--rows", block.children.length);
    text.append(block);
  }
  return text;
}
