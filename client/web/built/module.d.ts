/* tslint:disable */
/* eslint-disable */

export class Arcade {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Does whatever is due, and says how many milliseconds it is until more will be.
     */
    advance(has_speaker: boolean): number | undefined;
    /**
     * `identity` is what the server has said of itself. The scripts' storage is that server's from now on.
     */
    connected(identity: string): void;
    /**
     * With the answer to the page's asking why. The status is 0 if there was none.
     */
    dialFailed(status: number, body: string): void;
    disconnected(): void;
    /**
     * If anything was drawn, gives what belongs around it, as the JSON of the scripts' `Surroundings`.
     */
    draw(): string | undefined;
    hasWork(): boolean;
    /**
     * Stick 0 is the touch screen's, and the gamepads follow.
     */
    lean(stick: number, x: number, y: number, is_firing: boolean): void;
    loseFocus(): void;
    /**
     * `page` is the link without its `code`. `languages` are the browser's, with commas between.
     */
    constructor(page: string, code: string, name: string | null | undefined, watches: boolean, languages: string);
    /**
     * `x` and `y` are shares of the canvas. A click on the hint for a key presses that key.
     */
    point(gesture: string, x: number, y: number): void;
    /**
     * Says whether the browser is to leave the key alone.
     */
    press(name: string, place: string, ctrl: boolean, shift: boolean): boolean;
    receive(message: Uint8Array | number[]): void;
    release(place: string): void;
    /**
     * In pixels of the device, of which `density` make one of CSS.
     */
    resize(width: number, height: number, density: number): void;
    retype(text: string): void;
    say(id: string): string;
    setHidden(is_hidden: boolean): void;
    /**
     * Empty while there is nothing to hear.
     */
    sound(samples: number): Float32Array;
    takeBell(): boolean;
    /**
     * One of the `buttons` that `draw` last gave.
     */
    tapButton(place: number): void;
    tapGamepad(button: number): void;
    text(): string;
    wouldBeMissed(): boolean;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_arcade_free: (a: number, b: number) => void;
    readonly arcade_advance: (a: number, b: number) => [number, number];
    readonly arcade_connected: (a: number, b: number, c: number) => void;
    readonly arcade_dialFailed: (a: number, b: number, c: number, d: number) => void;
    readonly arcade_disconnected: (a: number) => void;
    readonly arcade_draw: (a: number) => [number, number];
    readonly arcade_hasWork: (a: number) => number;
    readonly arcade_lean: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly arcade_loseFocus: (a: number) => void;
    readonly arcade_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly arcade_point: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly arcade_press: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly arcade_receive: (a: number, b: number, c: number) => void;
    readonly arcade_release: (a: number, b: number, c: number) => void;
    readonly arcade_resize: (a: number, b: number, c: number, d: number) => void;
    readonly arcade_retype: (a: number, b: number, c: number) => void;
    readonly arcade_say: (a: number, b: number, c: number) => [number, number];
    readonly arcade_setHidden: (a: number, b: number) => void;
    readonly arcade_sound: (a: number, b: number) => [number, number];
    readonly arcade_takeBell: (a: number) => number;
    readonly arcade_tapButton: (a: number, b: number) => void;
    readonly arcade_tapGamepad: (a: number, b: number) => void;
    readonly arcade_text: (a: number) => [number, number];
    readonly arcade_wouldBeMissed: (a: number) => number;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
