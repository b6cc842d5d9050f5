// The user's files, in and out: the picker, downloads, and sharing.

import { canvasOf } from "./canvas.js";
import { forget, namesAfter, recall, remember } from "./storage.js";

/** A browser keeps only a few megabytes for a page, so a picture is kept no larger than this. */
const PICTURE_SIDE = 512;
/** Past every limit on text, so that a larger file is refused unread. */
const LARGEST_READ = 64 << 20;

/** By name. @type {Map<string, { size: number, text?: string, picture?: ImageData }>} */
const picked = new Map();

/**
 * Reads it, and gives the name that the module can open it by.
 * @type {(file: File, isPicture: boolean) => Promise<string>}
 */
export async function pick(file, isPicture) {
  let { name } = file;
  // A phone calls every photo image.jpg.
  for (let copy = 2; isPicture && picked.has(name); copy += 1) name = `${copy} ${file.name}`;
  const { size } = file;
  if (size > LARGEST_READ) picked.set(name, { size });
  else if (isPicture) picked.set(name, { size, picture: await decode(file) });
  else picked.set(name, { size, text: await read(file) });
  return name;
}

/**
 * One of arcade's own. The settings are kept with the pictures that they name.
 * @type {(name: string, text: string) => boolean}
 */
export function keepFile(name, text) {
  if (name !== "config.toml") return remember(name, text);
  const isNamed = (/** @type {string} */ name) => text.includes(name) || text.includes(JSON.stringify(name));
  for (const old of namesAfter("picture:")) if (!isNamed(old)) forget(`picture:${old}`);
  const isKept = remember(name, text);
  for (const [name, { picture }] of picked) {
    if (picture && isNamed(name)) remember(`picture:${name}`, canvasOf(picture).toDataURL().split(",")[1]);
  }
  return isKept;
}

export async function reopenPictures() {
  for (const name of namesAfter("picture:")) {
    const bytes = fromBase64(recall(`picture:${name}`) ?? "");
    picked.set(name, { size: bytes.length, picture: await decode(new Blob([bytes])) });
  }
}

export const sizeOf = (/** @type {string} */ name) => picked.get(name)?.size;
export const textOf = (/** @type {string} */ name) => picked.get(name)?.text;
export const widthOf = (/** @type {string} */ name) => picked.get(name) && (picked.get(name)?.picture?.width ?? 0);
export const pixelsOf = (/** @type {string} */ name) => new Uint8Array(picked.get(name)?.picture?.data ?? []);
export const fromBase64 = (/** @type {string} */ text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** Unlike `Blob.text`, this heeds a byte-order mark. @type {(file: File) => Promise<string | undefined>} */
function read(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.toString());
    reader.readAsText(file);
  });
}

/** @param {Blob} file */
async function decode(file) {
  const picture = await createImageBitmap(file).catch(() => {});
  if (!picture) return undefined;
  const scale = Math.min(1, PICTURE_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(picture, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height);
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

/** On a computer the clipboard is the quicker way. */
export function hasShareSheet() {
  return "share" in navigator && matchMedia("(pointer: coarse)").matches;
}

/**
 * Says whether it went to the share sheet. Plain http has neither that nor `navigator.clipboard`.
 * @param {string} text
 */
export function share(text) {
  if (hasShareSheet()) {
    navigator.share(/^https?:\S+$/.test(text) ? { url: text } : { text }).catch(() => {});
    return true;
  }
  const source = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "unseen",
  });
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  (document.querySelector("dialog[open]") ?? document.body).append(source);
  source.select();
  document.execCommand("copy");
  source.remove();
  focused?.focus();
  return false;
}

/**
 * Local time, in the one order that reads the same in every language.
 * @param {number} seconds Since 1970.
 */
export function formatDate(seconds) {
  return new Date(seconds * 1000).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
}
