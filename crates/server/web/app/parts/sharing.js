// Links and files that carry a game elsewhere.

/** @import { Position, RecordFile, RecordFormat } from "../lib/types.js" */
import { html } from "../lib/dom.js";
import { text } from "../lib/language.js";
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
 * @param {Position} position
 * @param {(format: RecordFormat) => Promise<RecordFile>} makeFile
 */
export function downloadButtons({ formats }, makeFile) {
  const download = async (/** @type {RecordFormat} */ format) => {
    const file = await makeFile(format);
    const href = URL.createObjectURL(new Blob([file.text]));
    html("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return formats.map((format) =>
    button(text("save-as", { format: format.toUpperCase() }), () => download(format).catch(report), {
      icon: "download",
    }),
  );
}
