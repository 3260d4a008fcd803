// State Capitals under the Lesson preset, for boardgame.io: 56 cards, hidden hands, Capital Calls.
const { INVALID_MOVE } = require("boardgame.io/core");

const HAND_SIZE = 5;
const WILDS = 6;
const CHOICES = 4;
const TARGET = 1776;
const WRONG_CLAIM_COST = 20;
const CALL_REWARD = 10;
const STORY_LINES = 6;

/** `states` is a list of {code, capital, blue}. */
exports.capitals = (states) => {
  const capitalOf = Object.fromEntries(states.map(({ code, capital }) => [code, capital]));
  const cities = Object.values(capitalOf);

  function deal(seats, random) {
    const ring = random.Shuffle(states);
    const guestOf = (index) => ring[(index + 1) % ring.length].capital;
    const cards = ring.map(({ code, blue }, index) => ({ id: code, guest: guestOf(index), blue }));
    const wilds = Array.from({ length: WILDS }, (_, n) => ({ id: `wild-${n}`, wild: true, blue: 0 }));
    const draw = random.Shuffle([...cards, ...wilds]);
    const hands = Array.from({ length: seats }, () => draw.splice(0, HAND_SIZE));
    return { hands, pile: draw.splice(0, 1), draw, spent: [] };
  }

  const topOf = (G) => G.pile.findLast((card) => !card.wild);

  function choicesFor(code, random) {
    const choices = new Set([capitalOf[code]]);
    while (choices.size < CHOICES) choices.add(cities[random.Die(cities.length) - 1]);
    return [...choices].sort();
  }

  function take({ G, playerID }, id) {
    const index = G.hands[playerID].findIndex((card) => card.id === id);
    return index < 0 ? undefined : G.hands[playerID].splice(index, 1)[0];
  }

  function tell({ G, playerID }, line, points = 0) {
    G.scores[playerID] = Math.max(0, G.scores[playerID] + points);
    G.story.push({ seat: playerID, ...line, points });
    if (G.story.length > STORY_LINES) G.story.shift();
  }

  function endTurn({ G, ctx, playerID, random, events }) {
    if (G.draw.length) G.hands[playerID].push(G.draw.pop());
    const next = (Number(playerID) + 1) % ctx.numPlayers;
    if (!G.hands[next].length) Object.assign(G, deal(ctx.numPlayers, random));
    const top = topOf(G);
    G.calling = null;
    G.choices = top && G.hands[next].some((card) => card.wild) ? choicesFor(top.id, random) : [];
    events.endTurn();
  }

  function settleClaim(context, card, code, city) {
    const { G } = context;
    G.pile.push(card);
    if (capitalOf[code] === city) {
      const points = G.pile.reduce((sum, each) => sum + each.blue, 0);
      tell(context, { did: "capture", card: card.id, code, city }, points);
      G.spent.push(...G.pile.splice(0));
    } else {
      tell(context, { did: "miss", card: card.id }, -WRONG_CLAIM_COST);
    }
    endTurn(context);
  }

  function play(context, { card: id }) {
    const { G, random } = context;
    const [top, card] = [topOf(G), take(context, id)];
    if (G.calling || !card) return INVALID_MOVE;
    G.pile.push(card);
    tell(context, { did: "play", card: id });
    if (!top || card.wild) return endTurn(context);
    G.calling = top.id;
    G.choices = choicesFor(top.id, random);
  }

  function claim(context, { card: id, pairing }) {
    const [top, card] = [topOf(context.G), take(context, id)];
    if (context.G.calling || !top || !card || card.wild) return INVALID_MOVE;
    if (pairing === "top-guest") settleClaim(context, card, card.id, top.guest);
    else settleClaim(context, card, top.id, card.guest);
  }

  function wild(context, { card: id, capital }) {
    const { G } = context;
    const [top, card] = [topOf(G), take(context, id)];
    if (G.calling || !card?.wild || !G.choices.includes(capital)) return INVALID_MOVE;
    settleClaim(context, card, top.id, capital);
  }

  function call(context, { capital }) {
    const { calling, choices } = context.G;
    if (!calling || !choices.includes(capital)) return INVALID_MOVE;
    tell(context, { did: "call", code: calling }, capitalOf[calling] === capital ? CALL_REWARD : 0);
    endTurn(context);
  }

  // A client cannot foresee a move that draws on hidden cards.
  const onServer = (move) => ({ move, client: false });

  return {
    name: "capitals",
    // Otherwise each stored state carries copies of earlier ones. Stateside has no undo either.
    disableUndo: true,
    setup: ({ ctx, random }) => ({
      ...deal(ctx.numPlayers, random),
      scores: Array(ctx.numPlayers).fill(0),
      calling: null,
      choices: [],
      story: [],
    }),
    moves: { play: onServer(play), claim: onServer(claim), wild: onServer(wild), call: onServer(call) },
    endIf: ({ G }) => (G.scores.some((score) => score >= TARGET) ? { scores: G.scores } : undefined),
    playerView: ({ G, ctx, playerID }) => ({
      hand: G.hands[playerID] ?? [],
      handSizes: G.hands.map((hand) => hand.length),
      drawCount: G.draw.length,
      pile: G.pile,
      scores: G.scores,
      calling: G.calling,
      choices: playerID === ctx.currentPlayer ? G.choices : [],
      story: G.story,
    }),
  };
};
