// The user's files, in and out: the picker, downloads, and sharing.

import { forget, namesAfter, recall, remember } from "./storage.js";

/** A browser keeps only a few megabytes for a page, so a picture is kept no larger than this. */
const PICTURE_SIDE = 512;
/** Past every limit on text, so that a larger file is refused unread. */
const LARGEST_READ = 64 << 20;

/** By name. @type {Map<string, { size: number, text?: string, picture?: ImageData }>} */
const picked = new Map();

/** Reads it for the module to open by its name. @type {(file: File, isPicture: boolean) => Promise<void>} */
export async function pick(file, isPicture) {
  const { name, size } = file;
  if (size > LARGEST_READ) picked.set(name, { size });
  else if (isPicture) picked.set(name, { size, picture: await decode(file, name) });
  else picked.set(name, { size, text: await read(file) });
}

/** Those that the settings still name. */
export async function reopenPictures() {
  for (const name of namesAfter("picture:")) {
    const bytes = fromBase64(recall(`picture:${name}`) ?? "");
    const isUsed = [name, JSON.stringify(name)].some((spelling) => recall("config.toml")?.includes(spelling));
    if (isUsed) picked.set(name, { size: bytes.length, picture: await decode(new Blob([bytes])) });
    else forget(`picture:${name}`);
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

/** Keeps it under `name`, if it has one. @type {(file: Blob, name?: string) => Promise<ImageData | undefined>} */
async function decode(file, name) {
  const picture = await createImageBitmap(file).catch(() => {});
  if (!picture) return undefined;
  const scale = Math.min(1, PICTURE_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(picture, 0, 0, width, height);
  if (name) remember(`picture:${name}`, canvas.toDataURL().split(",")[1]);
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
  const source = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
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
