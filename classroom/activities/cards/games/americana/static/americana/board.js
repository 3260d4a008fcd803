// Americana: the draft is the word picked and the letters lined up to add to it.
import { moveFocusTo, rescueFocus } from "../tables/js/focus.js";
import { keepThroughUpdates } from "../tables/js/keeping.js";
import { isMyTurn, sendMove } from "../tables/js/moves.js";

let wordId = null;
let draft = []; // { card, letter, button }: `button` counts from the top of the card.
let wildCard;

keepThroughUpdates("disabled", "#spell, #undo");
keepThroughUpdates("hidden", "#one-letter");

const byId = (id) => document.getElementById(id);
const holder = (card) => document.querySelector(`[data-letters-of="${CSS.escape(card)}"]`);
const pickedWord = () => document.querySelector(`[data-word="${wordId}"]`);

function redraw() {
  if (!document.querySelector(".board--americana")) {
    [wordId, draft] = [null, []];
    return;
  }
  draft = draft.filter(({ card }) => holder(card));
  // Clear the draft if another player has taken its word.
  if (wordId !== null && !pickedWord()) [wordId, draft] = [null, []];
  const word = pickedWord() ?? (draft.length ? byId("word-new") : null);

  for (const row of document.querySelectorAll("[data-word]")) {
    row.setAttribute("aria-pressed", row === word);
    row.querySelector(".word__draft").replaceChildren(...(row === word ? draft.map(tile) : []));
  }
  for (const card of document.querySelectorAll("[data-letters-of]")) {
    const used = draft.find((entry) => entry.card === card.dataset.lettersOf);
    card.classList.toggle("is-used", Boolean(used));
    card.querySelectorAll("button").forEach((button, index) => {
      button.setAttribute("aria-pressed", used?.button === index);
    });
  }
  const tiles = word ? [...word.querySelectorAll(".tile")] : [];
  byId("spell-word").textContent = draft.length ? tiles.map((t) => t.firstChild.data).join("") : "";
  const tooLongToBegin = word === byId("word-new") && draft.length > 1;
  byId("one-letter").hidden = !tooLongToBegin;
  byId("word-new").classList.toggle("is-too-long", tooLongToBegin);
  byId("spell").disabled = !draft.length || tooLongToBegin || !isMyTurn();
  byId("undo").disabled = !draft.length;
}

function tile({ letter }) {
  return Object.assign(document.createElement("span"), { className: "tile tile--draft", textContent: letter });
}

function toggleLetter(button) {
  const holder = button.closest("[data-letters-of]");
  const card = holder.dataset.lettersOf;
  const index = [...holder.querySelectorAll("button")].indexOf(button);
  const used = draft.find((entry) => entry.card === card);
  if (used?.button === index) draft = draft.filter((entry) => entry !== used);
  else if (used) Object.assign(used, { letter: button.dataset.letter, button: index });
  else if (button.dataset.letter) draft.push({ card, letter: button.dataset.letter, button: index });
  else {
    wildCard = card;
    byId("alphabet").showModal();
  }
}

async function spell() {
  const taken = await sendMove({
    kind: "spell",
    word: (pickedWord() ?? byId("word-new")).dataset.word,
    cards: draft.map(({ card }) => card).join(" "),
    letters: draft.map(({ letter }) => letter).join(""),
  });
  if (taken) [wordId, draft] = [null, []];
  redraw();
  rescueFocus();
}

// A typed letter takes a card that has it, and a wild only if none does.
function type(letter) {
  const unused = [...document.querySelectorAll(".lettered:not(.is-used) [data-letter]")];
  const [plain, wild] = [letter, ""].map((wanted) => unused.find((each) => each.dataset.letter === wanted));
  if (plain) toggleLetter(plain);
  else if (wild) draft.push({ card: wild.parentNode.dataset.lettersOf, letter, button: 0 });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".board--americana button");
  if (!button) return;
  if (button.id === "spell") spell();
  else if (button.id === "undo") draft.pop();
  else if (button.matches("[data-word]")) wordId = button.dataset.word;
  else if (button.matches("[data-letter]")) toggleLetter(button);
  else if (button.matches("#alphabet .tile")) draft.push({ card: wildCard, letter: button.value, button: 0 });
  redraw();
  rescueFocus();
});

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey);
  if (!isPlain || !event.target.closest("body:not(.guide) .board--americana .arena")) return;
  const letter = /^[a-z]$/i.test(event.key) && event.key.toUpperCase();
  if (!letter && event.key !== "Backspace") return;
  event.preventDefault();
  if (byId("alphabet")?.open) return byId("alphabet").querySelector(`[value="${letter}"]`)?.click();
  if (letter) type(letter);
  else draft.pop();
  redraw();
  if (!byId("spell").disabled) moveFocusTo(byId("spell"));
  rescueFocus();
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id === "suggest" && detail.successful) byId("suggest-word").select();
});

document.addEventListener("board:changed", redraw);
