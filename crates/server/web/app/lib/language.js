import { english } from "../locales/en.js";
import { japanese } from "../locales/ja.js";
import { settings } from "./settings.js";

const wishes = [new URLSearchParams(location.search).get("lang"), settings.language, ...navigator.languages];
const spoken = wishes.map((tag) => tag?.split("-")[0]).find((tag) => tag === "en" || tag === "ja");

export const language = spoken ?? "en";

/** The interface's text in the reader's language. */
export const text = language === "ja" ? japanese : english;
