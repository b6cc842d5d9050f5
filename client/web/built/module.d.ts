/* tslint:disable */
/* eslint-disable */

export class Arcade {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Says whether it was taken. One that is no longer on offer is not.
     */
    act(id: string, text: string): boolean;
    /**
     * Does whatever is due, and says how many milliseconds it is until more will be.
     */
    advance(has_speaker: boolean): number | undefined;
    allowDatagrams(): void;
    /**
     * A QR code as an SVG path, which starts by going to the far corner.
     */
    code(link: string): string | undefined;
    /**
     * `identity` is what the server has said of itself. The scripts' storage is that server's from now on.
     */
    connected(identity: string): void;
    /**
     * With the answer to the page's asking why. The status is 0 if there was none.
     */
    dialFailed(status: number, body: string): void;
    disconnected(): void;
    dropMessage(): void;
    /**
     * From the lobby, whether it is listed there or not.
     */
    enter(code: string): void;
    hasWork(): boolean;
    /**
     * Stick 0 is the touch screen's, and the gamepads follow.
     */
    lean(stick: number, x: number, y: number, is_firing: boolean): void;
    /**
     * For when releases may go unheard. A key that is still down repeats, and a stick leans again.
     */
    letGo(): void;
    /**
     * An error is for the user to read.
     */
    constructor(visit: import('./description.js').Visit);
    /**
     * The JSON of the scripts' `Overlay`.
     */
    overlay(): string;
    /**
     * The field, in so many pixels at most, as the numbers of `canvas.js`. Nothing if it is as it was, unless it `must`.
     */
    paintField(width: number, height: number, must: boolean): Float32Array | undefined;
    paintPiece(side: number): Float32Array | undefined;
    paintPreview(game: string, width: number, height: number): Float32Array | undefined;
    /**
     * `x` and `y` are shares of the field's canvas.
     */
    point(gesture: string, x: number, y: number, is_mouse: boolean): void;
    /**
     * Says whether the browser is to leave the key alone. Away from a field it is only noted, in case a match
     * begins while it is held.
     */
    press(name: string, place: string, has_ctrl: boolean, is_on_field: boolean): boolean;
    receiveDatagram(datagram: Uint8Array | number[]): void;
    receive(message: Uint8Array | number[]): void;
    release(place: string): void;
    say(id: string): string;
    setHasKeys(has_keys: boolean): void;
    /**
     * Whether the tab is out of sight, or the page's own menu is over the field.
     */
    setHidden(is_hidden: boolean): void;
    /**
     * The JSON of the scripts' `Sight`, if it may have changed.
     */
    sight(): string | undefined;
    /**
     * Empty while there is nothing to hear.
     */
    sound(samples: number): Float32Array;
    /**
     * The user is busy with the page's own menu, or is reading.
     */
    stir(): void;
    takeBell(): boolean;
    takeHit(): boolean;
    wouldBeMissed(): boolean;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_arcade_free: (a: number, b: number) => void;
    readonly arcade_act: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly arcade_advance: (a: number, b: number) => [number, number];
    readonly arcade_allowDatagrams: (a: number) => void;
    readonly arcade_code: (a: number, b: number, c: number) => [number, number];
    readonly arcade_connected: (a: number, b: number, c: number) => void;
    readonly arcade_dialFailed: (a: number, b: number, c: number, d: number) => void;
    readonly arcade_disconnected: (a: number) => void;
    readonly arcade_dropMessage: (a: number) => void;
    readonly arcade_enter: (a: number, b: number, c: number) => void;
    readonly arcade_hasWork: (a: number) => number;
    readonly arcade_lean: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly arcade_letGo: (a: number) => void;
    readonly arcade_new: (a: any) => [number, number, number];
    readonly arcade_overlay: (a: number) => [number, number];
    readonly arcade_paintField: (a: number, b: number, c: number, d: number) => [number, number];
    readonly arcade_paintPiece: (a: number, b: number) => [number, number];
    readonly arcade_paintPreview: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly arcade_point: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly arcade_press: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly arcade_receive: (a: number, b: number, c: number) => void;
    readonly arcade_receiveDatagram: (a: number, b: number, c: number) => void;
    readonly arcade_release: (a: number, b: number, c: number) => void;
    readonly arcade_say: (a: number, b: number, c: number) => [number, number];
    readonly arcade_setHasKeys: (a: number, b: number) => void;
    readonly arcade_setHidden: (a: number, b: number) => void;
    readonly arcade_sight: (a: number) => [number, number];
    readonly arcade_sound: (a: number, b: number) => [number, number];
    readonly arcade_stir: (a: number) => void;
    readonly arcade_takeBell: (a: number) => number;
    readonly arcade_takeHit: (a: number) => number;
    readonly arcade_wouldBeMissed: (a: number) => number;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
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
