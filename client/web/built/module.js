/* @ts-self-types="./module.d.ts" */
import { keepPhoto } from './canvas.js';
import { download, formatDate, keepFile, pixelsOf, share, sizeOf, textOf, widthOf } from './files.js';
import { keepPassword, meet, password } from './player.js';
import { extendReplay, replayBytes, replayNames, replayTime, startReplay } from './replays.js';
import { recall } from './storage.js';
import * as import1 from "./replays.js"


export class Arcade {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        ArcadeFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_arcade_free(ptr, 0);
    }
    /**
     * Says whether it was taken. One that is no longer on offer is not.
     * @param {string} id
     * @param {string} text
     * @returns {boolean}
     */
    act(id, text) {
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passStringToWasm0(id, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passStringToWasm0(text, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.arcade_act(this.__wbg_ptr, ptr0, len0, ptr1, len1);
        return ret !== 0;
    }
    /**
     * Does whatever is due, and says how many milliseconds it is until more will be.
     * @param {boolean} has_speaker
     * @returns {number | undefined}
     */
    advance(has_speaker) {
        const ret = wasm.arcade_advance(this.__wbg_ptr, has_speaker);
        return ret[0] === 0 ? undefined : ret[1];
    }
    allowDatagrams() {
        wasm.arcade_allowDatagrams(this.__wbg_ptr);
    }
    /**
     * A QR code as an SVG path, which starts by going to the far corner.
     * @param {string} link
     * @returns {string | undefined}
     */
    code(link) {
        const ptr0 = passStringToWasm0(link, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.arcade_code(this.__wbg_ptr, ptr0, len0);
        let v2;
        if (ret[0] !== 0) {
            v2 = getStringFromWasm0(ret[0], ret[1]);
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v2;
    }
    /**
     * `identity` is what the server has said of itself. The scripts' storage is that server's from now on.
     * @param {string} identity
     */
    connected(identity) {
        const ptr0 = passStringToWasm0(identity, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.arcade_connected(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * With the answer to the page's asking why. The status is 0 if there was none.
     * @param {number} status
     * @param {string} body
     */
    dialFailed(status, body) {
        const val2 = +status;
        const ptr0 = passStringToWasm0(body, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.arcade_dialFailed(this.__wbg_ptr, val2, ptr0, len0);
    }
    disconnected() {
        wasm.arcade_disconnected(this.__wbg_ptr);
    }
    dropMessage() {
        wasm.arcade_dropMessage(this.__wbg_ptr);
    }
    /**
     * From the lobby, whether it is listed there or not.
     * @param {string} code
     */
    enter(code) {
        const ptr0 = passStringToWasm0(code, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.arcade_enter(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * @returns {boolean}
     */
    hasWork() {
        const ret = wasm.arcade_hasWork(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * Stick 0 is the touch screen's, and the gamepads follow.
     * @param {number} stick
     * @param {number} x
     * @param {number} y
     * @param {boolean} is_firing
     */
    lean(stick, x, y, is_firing) {
        wasm.arcade_lean(this.__wbg_ptr, stick, x, y, is_firing);
    }
    /**
     * For when releases may go unheard. A key that is still down repeats, and a stick leans again.
     */
    letGo() {
        wasm.arcade_letGo(this.__wbg_ptr);
    }
    /**
     * An error is for the user to read.
     * @param {import('./description.js').Visit} visit
     */
    constructor(visit) {
        const ret = wasm.arcade_new(visit);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        this.__wbg_ptr = ret[0];
        ArcadeFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * The JSON of the scripts' `Overlay`.
     * @returns {string}
     */
    overlay() {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.arcade_overlay(this.__wbg_ptr);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * The field, in so many pixels at most, as the numbers of `canvas.js`. Nothing if it is as it was, unless it `must`.
     * @param {number} width
     * @param {number} height
     * @param {boolean} must
     * @returns {Float32Array | undefined}
     */
    paintField(width, height, must) {
        const ret = wasm.arcade_paintField(this.__wbg_ptr, width, height, must);
        let v1;
        if (ret[0] !== 0) {
            v1 = getArrayF32FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        }
        return v1;
    }
    /**
     * @param {number} side
     * @returns {Float32Array | undefined}
     */
    paintPiece(side) {
        const ret = wasm.arcade_paintPiece(this.__wbg_ptr, side);
        let v1;
        if (ret[0] !== 0) {
            v1 = getArrayF32FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        }
        return v1;
    }
    /**
     * @param {string} game
     * @param {number} width
     * @param {number} height
     * @returns {Float32Array | undefined}
     */
    paintPreview(game, width, height) {
        const val2 = +width;
        const val3 = +height;
        const ptr0 = passStringToWasm0(game, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.arcade_paintPreview(this.__wbg_ptr, ptr0, len0, val2, val3);
        let v4;
        if (ret[0] !== 0) {
            v4 = getArrayF32FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        }
        return v4;
    }
    /**
     * `x` and `y` are shares of the field's canvas.
     * @param {string} gesture
     * @param {number} x
     * @param {number} y
     * @param {boolean} is_mouse
     */
    point(gesture, x, y, is_mouse) {
        const val2 = +x;
        const val3 = +y;
        const val4 = +is_mouse;
        const ptr0 = passStringToWasm0(gesture, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.arcade_point(this.__wbg_ptr, ptr0, len0, val2, val3, val4);
    }
    /**
     * Says whether the browser is to leave the key alone. Away from a field it is only noted, in case a match
     * begins while it is held.
     * @param {string} name
     * @param {string} place
     * @param {boolean} has_ctrl
     * @param {boolean} is_on_field
     * @returns {boolean}
     */
    press(name, place, has_ctrl, is_on_field) {
        const val3 = +has_ctrl;
        const val4 = +is_on_field;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passStringToWasm0(name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passStringToWasm0(place, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.arcade_press(this.__wbg_ptr, ptr0, len0, ptr1, len1, val3, val4);
        return ret !== 0;
    }
    /**
     * @param {Uint8Array | number[]} datagram
     */
    receiveDatagram(datagram) {
        const ptr0 = passArray8ToWasm0(datagram, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.arcade_receiveDatagram(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * @param {Uint8Array | number[]} message
     */
    receive(message) {
        const ptr0 = passArray8ToWasm0(message, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.arcade_receive(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * @param {string} place
     */
    release(place) {
        const ptr0 = passStringToWasm0(place, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.arcade_release(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * @param {string} id
     * @returns {string}
     */
    say(id) {
        let deferred2_0;
        let deferred2_1;
        try {
            const ptr0 = passStringToWasm0(id, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len0 = WASM_VECTOR_LEN;
            const ret = wasm.arcade_say(this.__wbg_ptr, ptr0, len0);
            deferred2_0 = ret[0];
            deferred2_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred2_0, deferred2_1, 1);
        }
    }
    /**
     * @param {boolean} has_keys
     */
    setHasKeys(has_keys) {
        wasm.arcade_setHasKeys(this.__wbg_ptr, has_keys);
    }
    /**
     * Whether the tab is out of sight, or the page's own menu is over the field.
     * @param {boolean} is_hidden
     */
    setHidden(is_hidden) {
        wasm.arcade_setHidden(this.__wbg_ptr, is_hidden);
    }
    /**
     * The JSON of the scripts' `Sight`, if it may have changed.
     * @returns {string | undefined}
     */
    sight() {
        const ret = wasm.arcade_sight(this.__wbg_ptr);
        let v1;
        if (ret[0] !== 0) {
            v1 = getStringFromWasm0(ret[0], ret[1]);
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v1;
    }
    /**
     * Empty while there is nothing to hear.
     * @param {number} samples
     * @returns {Float32Array}
     */
    sound(samples) {
        const ret = wasm.arcade_sound(this.__wbg_ptr, samples);
        var v1 = getArrayF32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * The user is busy with the page's own menu, or is reading.
     */
    stir() {
        wasm.arcade_stir(this.__wbg_ptr);
    }
    /**
     * @returns {boolean}
     */
    takeBell() {
        const ret = wasm.arcade_takeBell(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * @returns {boolean}
     */
    takeHit() {
        const ret = wasm.arcade_takeHit(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * @returns {boolean}
     */
    wouldBeMissed() {
        const ret = wasm.arcade_wouldBeMissed(this.__wbg_ptr);
        return ret !== 0;
    }
}
if (Symbol.dispose) Arcade.prototype[Symbol.dispose] = Arcade.prototype.free;
function __wbg_get_imports() {
    const import0 = {
        __proto__: null,
        __wbg___wbindgen_string_get_7ce8eee7fd327545: function(arg0, arg1) {
            const obj = arg1;
            const ret = typeof(obj) === 'string' ? obj : undefined;
            var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg___wbindgen_throw_4c88d8bf264fd984: function(arg0, arg1) {
            throw new Error(getStringFromWasm0(arg0, arg1));
        },
        __wbg_code_e2de97e4ae53cfe6: function(arg0, arg1) {
            const ret = arg1.code;
            const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_dial_1f6a1a1b3e76b9a2: function(arg0) {
            arg0.dial();
        },
        __wbg_download_4fb02887d724f2c9: function(arg0, arg1, arg2, arg3) {
            download(getStringFromWasm0(arg0, arg1), getArrayU8FromWasm0(arg2, arg3));
        },
        __wbg_end_e7423238f2685f1a: function(arg0, arg1, arg2) {
            arg0.end(getStringFromWasm0(arg1, arg2));
        },
        __wbg_error_53ae8ac5c9d92557: function(arg0, arg1) {
            console.error(getStringFromWasm0(arg0, arg1));
        },
        __wbg_extendReplay_07329ec7e5d38264: function(arg0, arg1, arg2) {
            const ret = extendReplay(getArrayU8FromWasm0(arg0, arg1), arg2);
            return ret;
        },
        __wbg_formatDate_4b0f077eda41fae0: function(arg0, arg1) {
            const ret = formatDate(arg1);
            const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_hangUp_4bbb153dd73ece7d: function(arg0) {
            arg0.hangUp();
        },
        __wbg_hidesCode_4349fa84dad018e3: function(arg0) {
            const ret = arg0.hidesCode;
            return ret;
        },
        __wbg_keepFile_db1f7695dce67f4d: function(arg0, arg1, arg2, arg3) {
            const ret = keepFile(getStringFromWasm0(arg0, arg1), getStringFromWasm0(arg2, arg3));
            return ret;
        },
        __wbg_keepPassword_bdbbbaad65301be1: function(arg0, arg1) {
            keepPassword(getStringFromWasm0(arg0, arg1));
        },
        __wbg_keepPhoto_76945c11cd5769cb: function(arg0, arg1, arg2, arg3) {
            keepPhoto(arg0 >>> 0, arg1 >>> 0, getArrayU8FromWasm0(arg2, arg3));
        },
        __wbg_keepToken_a4b5f6b9ec270152: function(arg0, arg1, arg2) {
            arg0.keepToken(getStringFromWasm0(arg1, arg2));
        },
        __wbg_keepsName_f30600436ebf2303: function(arg0) {
            const ret = arg0.keepsName;
            return ret;
        },
        __wbg_languages_04dd488e78d0fe56: function(arg0, arg1) {
            const ret = arg1.languages;
            const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_link_c22926d836c4ae5f: function(arg0) {
            const ret = arg0.link;
            return ret;
        },
        __wbg_meet_7ea3b424b4bc57a8: function(arg0, arg1) {
            const ret = meet(getStringFromWasm0(arg0, arg1));
            return ret;
        },
        __wbg_name_ff0d4909ab7c0a38: function(arg0, arg1) {
            const ret = arg1.name;
            const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_now_1fb674ba84193b89: function() {
            const ret = performance.now();
            return ret;
        },
        __wbg_now_69b987311fba0f10: function() {
            const ret = Date.now();
            return ret;
        },
        __wbg_page_6fb153c91e3bb66f: function(arg0, arg1) {
            const ret = arg1.page;
            const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_password_a9ad52404ae9bea8: function(arg0) {
            const ret = password();
            var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_pixelsOf_2c52fbe4d1da1015: function(arg0, arg1, arg2) {
            const ret = pixelsOf(getStringFromWasm0(arg1, arg2));
            const ptr1 = passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_prefersLight_94e35be1123bc42e: function(arg0) {
            const ret = arg0.prefersLight;
            return ret;
        },
        __wbg_prefersStillness_369af266e99d0f48: function(arg0) {
            const ret = arg0.prefersStillness;
            return ret;
        },
        __wbg_recall_90d6d82eb9407daf: function(arg0, arg1, arg2) {
            const ret = recall(getStringFromWasm0(arg1, arg2));
            var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_replayBytes_047aea58bebedb27: function(arg0, arg1, arg2, arg3) {
            const ret = replayBytes(getStringFromWasm0(arg1, arg2), arg3 !== 0);
            var ptr1 = isLikeNone(ret) ? 0 : passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_replayNames_aa8d8f1d4fff0d26: function(arg0) {
            const ret = replayNames();
            const ptr1 = passArrayJsValueToWasm0(ret, wasm.__wbindgen_malloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_replayTime_f8fa72b1a32f3f91: function(arg0, arg1) {
            const ret = replayTime(getStringFromWasm0(arg0, arg1));
            return ret;
        },
        __wbg_role_8efded72651cb0cb: function(arg0, arg1) {
            const ret = arg1.role;
            const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_sendDatagram_f1c2e8935b6eb9e9: function(arg0, arg1, arg2) {
            arg0.sendDatagram(getArrayU8FromWasm0(arg1, arg2));
        },
        __wbg_send_0c309a2f5729bd8c: function(arg0, arg1, arg2) {
            arg0.send(getArrayU8FromWasm0(arg1, arg2));
        },
        __wbg_share_916eb0816a610b98: function(arg0, arg1) {
            const ret = share(getStringFromWasm0(arg0, arg1));
            return ret;
        },
        __wbg_sizeOf_6fb7557205ea00fd: function(arg0, arg1, arg2) {
            const ret = sizeOf(getStringFromWasm0(arg1, arg2));
            getDataViewMemory0().setFloat64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? 0 : ret, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
        },
        __wbg_startReplay_3a6025c80e5dc10a: function(arg0, arg1) {
            startReplay(getStringFromWasm0(arg0, arg1));
        },
        __wbg_textOf_de630cc55fd7365b: function(arg0, arg1, arg2) {
            const ret = textOf(getStringFromWasm0(arg1, arg2));
            var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_token_fad76de024238647: function(arg0, arg1) {
            const ret = arg1.token();
            var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_widthOf_8786a54b39479d7f: function(arg0, arg1) {
            const ret = widthOf(getStringFromWasm0(arg0, arg1));
            return isLikeNone(ret) ? Number.MAX_SAFE_INTEGER : (ret) >>> 0;
        },
        __wbindgen_generic_0000000000000001: function(arg0, arg1) {
            // Cast intrinsic for `Ref(String) -> Externref`.
            const ret = getStringFromWasm0(arg0, arg1);
            return ret;
        },
        __wbindgen_init_externref_table: function() {
            const table = wasm.__wbindgen_externrefs;
            table.set(0, undefined);
            table.set(1024, undefined);
            table.set(1025, null);
            table.set(1026, true);
            table.set(1027, false);
        },
    };
    return {
        __proto__: null,
        "./module_bg.js": import0,
        "./replays.js": import1,
    };
}

const ArcadeFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_arcade_free(ptr, 1));

function addToExternrefTable0(obj) {
    const idx = wasm.__externref_table_alloc();
    wasm.__wbindgen_externrefs.set(idx, obj);
    return idx;
}

function getArrayF32FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getFloat32ArrayMemory0().subarray(ptr / 4, ptr / 4 + len);
}

function getArrayU8FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
}

let cachedDataViewMemory0 = null;
function getDataViewMemory0() {
    if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {
        cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
    }
    return cachedDataViewMemory0;
}

let cachedFloat32ArrayMemory0 = null;
function getFloat32ArrayMemory0() {
    if (cachedFloat32ArrayMemory0 === null || cachedFloat32ArrayMemory0.byteLength === 0) {
        cachedFloat32ArrayMemory0 = new Float32Array(wasm.memory.buffer);
    }
    return cachedFloat32ArrayMemory0;
}

function getStringFromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
}

let cachedUint8ArrayMemory0 = null;
function getUint8ArrayMemory0() {
    if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
        cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
    }
    return cachedUint8ArrayMemory0;
}

function isLikeNone(x) {
    return x === undefined || x === null;
}

function passArray8ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 1, 1) >>> 0;
    getUint8ArrayMemory0().set(arg, ptr / 1);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function passArrayJsValueToWasm0(array, malloc) {
    const ptr = malloc(array.length * 4, 4) >>> 0;
    for (let i = 0; i < array.length; i++) {
        const add = addToExternrefTable0(array[i]);
        getDataViewMemory0().setUint32(ptr + 4 * i, add, true);
    }
    WASM_VECTOR_LEN = array.length;
    return ptr;
}

function passStringToWasm0(arg, malloc, realloc) {
    if (realloc === undefined) {
        const buf = cachedTextEncoder.encode(arg);
        const ptr = malloc(buf.length, 1) >>> 0;
        getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
        WASM_VECTOR_LEN = buf.length;
        return ptr;
    }

    let len = arg.length;
    let ptr = malloc(len, 1) >>> 0;

    const mem = getUint8ArrayMemory0();

    let offset = 0;

    for (; offset < len; offset++) {
        const code = arg.charCodeAt(offset);
        if (code > 0x7F) break;
        mem[ptr + offset] = code;
    }
    if (offset !== len) {
        if (offset !== 0) {
            arg = arg.slice(offset);
        }
        ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
        const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
        const ret = cachedTextEncoder.encodeInto(arg, view);

        offset += ret.written;
        ptr = realloc(ptr, len, offset, 1) >>> 0;
    }

    WASM_VECTOR_LEN = offset;
    return ptr;
}

function takeFromExternrefTable0(idx) {
    const value = wasm.__wbindgen_externrefs.get(idx);
    wasm.__externref_table_dealloc(idx);
    return value;
}

let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
cachedTextDecoder.decode();
const MAX_SAFARI_DECODE_BYTES = 2146435072;
let numBytesDecoded = 0;
function decodeText(bytes) {
    numBytesDecoded += bytes.length;
    if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
        cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
        cachedTextDecoder.decode();
        numBytesDecoded = bytes.length;
    }
    return cachedTextDecoder.decode(bytes);
}

const cachedTextEncoder = new TextEncoder();

if (!('encodeInto' in cachedTextEncoder)) {
    cachedTextEncoder.encodeInto = function (arg, view) {
        const buf = cachedTextEncoder.encode(arg);
        view.set(buf);
        return {
            read: arg.length,
            written: buf.length
        };
    };
}

let WASM_VECTOR_LEN = 0;

let wasmModule, wasmInstance, wasm;
function __wbg_finalize_init(instance, module) {
    wasmInstance = instance;
    wasm = instance.exports;
    wasmModule = module;
    cachedDataViewMemory0 = null;
    cachedFloat32ArrayMemory0 = null;
    cachedUint8ArrayMemory0 = null;
    wasm.__wbindgen_start();
    return wasm;
}

async function __wbg_load(module, imports) {
    if (typeof Response === 'function' && module instanceof Response) {
        if (!module.ok) {
            throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
        }

        if (typeof WebAssembly.instantiateStreaming === 'function') {
            try {
                return await WebAssembly.instantiateStreaming(module, imports);
            } catch (e) {
                const validResponse = expectedResponseType(module.type);

                if (validResponse && module.headers.get('Content-Type') !== 'application/wasm') {
                    console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);

                } else { throw e; }
            }
        }

        const bytes = await module.arrayBuffer();
        return await WebAssembly.instantiate(bytes, imports);
    } else {
        const instance = await WebAssembly.instantiate(module, imports);

        if (instance instanceof WebAssembly.Instance) {
            return { instance, module };
        } else {
            return instance;
        }
    }

    function expectedResponseType(type) {
        switch (type) {
            case 'basic': case 'cors': case 'default': return true;
        }
        return false;
    }
}

function initSync(module) {
    if (wasm !== undefined) return wasm;


    if (module !== undefined) {
        if (Object.getPrototypeOf(module) === Object.prototype) {
            ({module} = module)
        } else {
            console.warn('using deprecated parameters for `initSync()`; pass a single object instead')
        }
    }

    const imports = __wbg_get_imports();
    if (!(module instanceof WebAssembly.Module)) {
        module = new WebAssembly.Module(module);
    }
    const instance = new WebAssembly.Instance(module, imports);
    return __wbg_finalize_init(instance, module);
}

let __wbg_init_promise;
async function __wbg_init(module_or_path) {
    if (wasm !== undefined) return wasm;
    if (__wbg_init_promise === undefined) {
        __wbg_init_promise = __wbg_init_once(module_or_path);
        __wbg_init_promise.catch(() => { __wbg_init_promise = undefined; });
    }
    return __wbg_init_promise;
}

async function __wbg_init_once(module_or_path) {

    if (module_or_path !== undefined) {
        if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
            ({module_or_path} = module_or_path)
        } else {
            console.warn('using deprecated parameters for the initialization function; pass a single object instead')
        }
    }


    const imports = __wbg_get_imports();

    if (typeof module_or_path === 'string' || (typeof Request === 'function' && module_or_path instanceof Request) || (typeof URL === 'function' && module_or_path instanceof URL)) {
        module_or_path = fetch(module_or_path);
    }

    const { instance, module } = await __wbg_load(await module_or_path, imports);

    return __wbg_finalize_init(instance, module);
}

export { initSync, __wbg_init as default };
