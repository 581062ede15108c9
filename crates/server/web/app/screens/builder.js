// Any game, with anyone in each seat.

/** @import { Position, SeatChoice } from "../lib/types.js" */
import { preview } from "../board/preview.js";
import { stoneIcon } from "../board/stones.js";
import { request } from "../lib/connection.js";
import { fill, html, range } from "../lib/dom.js";
import { text } from "../lib/language.js";
import { explain, report, wasAborted } from "../lib/notices.js";
import { address, Latest, navigate, positionFields, replaceAddress, setTitle } from "../lib/router.js";
import { settings } from "../lib/settings.js";
import { gameFacts, gameName } from "../lib/words.js";
import { field, form, icon, levelSelect, nameInput, select } from "../parts/controls.js";
import { rulesForm } from "../parts/rules-form.js";

const SEAT_KINDS = /** @type {const} */ (["human", "computer", "open"]);

/** @typedef {{kind: SeatChoice["kind"], name: string, level: number}} SeatForm */

/** @type {(position: Position, seat: SeatForm, player: number) => HTMLElement} */
function seatEditor({ rules }, seat, player) {
  const detail = html("div");
  const showDetail = () => {
    const name = nameInput(seat.name, text("name-of", { player }), (name) => Object.assign(seat, { name }));
    const level = levelSelect(seat.level, text("level-of", { player }), (level) =>
      Object.assign(seat, { level }),
    );
    fill(
      detail,
      { human: name, computer: level, open: html("p", { class: "note" }, text("link-comes-next")) }[
        seat.kind
      ],
    );
  };
  const onchange = (/** @type {{target: {value: SeatForm["kind"]}}} */ { target }) => {
    seat.kind = target.value;
    showDetail();
  };
  showDetail();
  const kind = select(
    SEAT_KINDS.map((kind) => [kind, text(`seat-${kind}`)]),
    seat.kind,
    {
      "aria-label": text("player", { number: player }),
      onchange,
    },
  );
  return html("li", {}, stoneIcon(rules, player), kind, detail);
}

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} lifetime
 */
export async function builderScreen(query, lifetime) {
  const first = { game: query.get("game") ?? "5x5x4,gravity", moves: query.get("moves") ?? "" };
  /** @type {Position} */
  let position = await request("position", first, { signal: lifetime });
  /** @type {Promise<boolean>} Whether the newest game in the form is valid. */
  let checked = Promise.resolve(true);
  /** @type {SeatForm[]} */
  const seats = [{ kind: "human", name: settings.name, level: settings.level }];
  const checks = new Latest(lifetime);
  const [editor, picture, summary] = ["rules-editor", "picture", "summary"].map((name) =>
    html("div", { class: name }),
  );
  const seatList = html("ol", { class: "seat-editors" });
  const problem = html("p", { class: "problem", role: "alert" });
  const study = html("a", { class: "button" }, icon("chart"), text("analyse"));

  const show = () => {
    const { rules, moves } = position;
    while (seats.length < rules.players) seats.push({ kind: "computer", name: "", level: settings.level });
    fill(
      seatList,
      range(rules.players).map((index) => seatEditor(position, seats[index], index + 1)),
    );
    fill(picture, preview(position, { turnable: true }));
    const counts = [
      text("board-counts", { cells: rules.cells, lines: rules.lines }),
      moves.length > 0 && text("starts-after", { count: moves.length }),
    ];
    fill(
      summary,
      html("h2", {}, gameName(rules)),
      html("p", {}, [gameFacts(rules), ...counts].filter(Boolean).join(" · ")),
    );
    study.href = address("/analysis", positionFields(position));
  };
  const check = async (/** @type {string} */ game) => {
    try {
      position = await request("position", { game }, { signal: checks.next() });
      replaceAddress(address("/new", positionFields(position)));
      fill(problem);
      show();
    } catch (error) {
      if (wasAborted(error)) return false;
      fill(problem, explain(error));
    }
    picture.classList.toggle("outdated", problem.hasChildNodes());
    return !problem.hasChildNodes();
  };
  const showEditor = () => {
    const onChange = (/** @type {string} */ game) => {
      gameText.value = game;
      checked = check(game);
    };
    fill(editor, rulesForm(position.rules, onChange));
  };
  const oninput = async () => {
    checked = check(gameText.value);
    if (await checked) showEditor();
  };
  const gameText = html("input", {
    type: "text",
    class: "code",
    value: position.rules.game,
    spellcheck: "false",
    autocapitalize: "off",
    oninput,
  });
  const start = async () => {
    if (!(await checked)) return problem.scrollIntoView({ block: "center" });
    const choices = { ...positionFields(position), seats: seats.slice(0, position.rules.players) };
    await request("create", choices).then(({ game_id }) => navigate(`/g/${game_id}`), report);
  };

  show();
  showEditor();
  setTitle(text("build-game"));
  const begin = html("button", { type: "submit", class: "button primary" }, icon("play"), text("start-game"));
  return form(
    { class: "page builder" },
    start,
    html("h1", {}, text("build-game")),
    html(
      "section",
      { class: "card rules" },
      html("h2", {}, text("board-and-rules")),
      editor,
      field(text("game-string"), gameText),
      problem,
    ),
    html("section", { class: "card showcase" }, picture, summary),
    html("section", { class: "card seating" }, html("h2", {}, text("seats")), seatList),
    html("div", { class: "row large" }, begin, study),
  );
}
