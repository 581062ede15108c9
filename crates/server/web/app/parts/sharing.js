// Links and files that carry a game elsewhere.

/** @import { Position, RecordFile, RecordFormat, Rules } from "../lib/types.js" */
import { Refusal } from "../lib/connection.js";
import { html } from "../lib/dom.js";
import { language, text } from "../lib/language.js";
import { report, toast } from "../lib/notices.js";
import { button } from "./controls.js";

/** @param {string} link */
export async function copyLink(link) {
  // The clipboard is open only to secure pages, and a server on a home network is not one.
  const copyBySelection = () => {
    const [focused, holder] = [
      document.activeElement,
      html("textarea", { class: "unseen", readonly: true }, link),
    ];
    document.body.append(holder);
    holder.select();
    const isCopied = document.execCommand("copy");
    holder.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return isCopied;
  };
  const written = navigator.clipboard?.writeText(link) ?? Promise.reject();
  toast((await written.then(() => true, copyBySelection)) ? text("link-copied") : link);
}

/**
 * @param {Rules} rules
 * @param {(format: RecordFormat) => Promise<RecordFile>} makeFile
 */
export function downloadButtons(rules, makeFile) {
  const download = async (/** @type {RecordFormat} */ format) => {
    const file = await makeFile(format);
    const href = URL.createObjectURL(new Blob([file.text]));
    html("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  /** @type {RecordFormat[]} */
  const formats = rules.size.length === 2 && !rules.gravity ? ["json", "sgf", "psq"] : ["json"];
  return formats.map((format) =>
    button(text("save-as", { format: format.toUpperCase() }), () => download(format).catch(report), {
      icon: "download",
    }),
  );
}

/**
 * A button that has the server read a record file.
 * @param {(position: Position) => void} onRead
 */
export function importButton(onRead) {
  const read = async (/** @type {File} */ file) => {
    const query = new URLSearchParams({ name: file.name, lang: language });
    const answer = await (await fetch(`/api/import?${query}`, { method: "POST", body: file })).json();
    if (answer.error) throw new Refusal(answer.error);
    if (answer.later_games > 0) toast(text("first-of-games", { count: answer.later_games + 1 }));
    onRead(answer.position);
  };
  const onchange = () => {
    const file = chooser.files?.[0];
    chooser.value = "";
    if (file) read(file).catch(report);
  };
  const chooser = html("input", { type: "file", accept: ".json,.sgf,.psq", hidden: true, onchange });
  return [button(text("open-record"), () => chooser.click(), { icon: "upload" }), chooser];
}
