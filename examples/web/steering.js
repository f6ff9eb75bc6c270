// @ts-check
'use strict';

/** @typedef {(key: string, down: boolean) => void} SetKey */

/**
 * The letters of example::Input, by the place of a key.
 * @type {Record<string, string>}
 */
const KEYS = {KeyW: 'W', KeyA: 'A', KeyS: 'S', KeyD: 'D', KeyJ: 'J', KeyK: 'K', KeyH: 'H', KeyF: 'F', KeyQ: 'Q', KeyE: 'E',
    Space: ' ', ShiftLeft: '+', ShiftRight: '+', ArrowLeft: '<', ArrowRight: '>', ArrowUp: '^', ArrowDown: 'v'};

/** @param {SetKey} setKey */
function listenToKeys(setKey) {
    addEventListener('keydown', event => {
        const inField = event.target instanceof Element && event.target.matches('textarea, input, select, button');
        if (!KEYS[event.code] || inField || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        setKey(KEYS[event.code], true);
    });
    addEventListener('keyup', event => KEYS[event.code] && setKey(KEYS[event.code], false));
    addEventListener('blur', () => Object.values(KEYS).forEach(key => setKey(key, false)));
}

/**
 * Calls `moved` with the places of the pointers that went down on an element, whenever they change.
 * @param {HTMLElement} element
 * @param {(places: DOMPoint[], sameOnes: boolean) => void} moved
 */
function followPointers(element, moved) {
    /** @type {Map<number, DOMPoint>} */
    const down = new Map();
    /** @param {PointerEvent} event */
    const note = event => {
        const known = down.has(event.pointerId);
        if (event.type === 'pointerdown') element.setPointerCapture(event.pointerId);
        else if (!known) return;
        if (event.type === 'pointerup' || event.type === 'pointercancel') down.delete(event.pointerId);
        else down.set(event.pointerId, new DOMPoint(event.clientX, event.clientY));
        moved([...down.values()], event.type === 'pointermove');
    };
    element.onpointerdown = element.onpointermove = element.onpointerup = element.onpointercancel = note;
}

/**
 * One pointer turns the camera, and two or the wheel zoom.
 * @param {HTMLElement} canvas
 * @param {(right: number, down: number, nearer: number, dragging: boolean) => void} moveCamera
 */
function listenToCamera(canvas, moveCamera) {
    /** @type {DOMPoint[]} */
    let last = [];
    /** @param {DOMPoint[]} two */
    const apart = ([a, b]) => Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
    followPointers(canvas, (places, sameOnes) => {
        if (!sameOnes) moveCamera(0, 0, 0, places.length > 0);
        else if (places.length === 1) moveCamera(places[0].x - last[0].x, places[0].y - last[0].y, 0, true);
        else moveCamera(0, 0, 10 * Math.log(apart(places) / apart(last)), true);
        last = places;
    });
    canvas.addEventListener('wheel', event => {
        event.preventDefault();
        moveCamera(0, 0, -Math.max(-3, Math.min(event.deltaY / (event.deltaMode ? 3 : 100), 3)), false);
    }, {passive: false});
}

/**
 * @param {HTMLElement} stick
 * @param {HTMLElement} knob
 * @param {SetKey} setKey
 */
function listenToStick(stick, knob, setKey) {
    followPointers(stick, ([place]) => {
        const box = stick.getBoundingClientRect();
        const x = place ? 2 * (place.x - box.left) / box.width - 1 : 0;
        const y = place ? 2 * (place.y - box.top) / box.height - 1 : 0;
        const reach = Math.hypot(x, y);
        const least = Math.max(0.2, 0.38 * reach);
        Object.entries({A: -x, D: x, W: -y, S: y}).forEach(([key, push]) => setKey(key, push > least));
        setKey('+', reach > 0.8);
        const travel = 0.32 * box.width / Math.max(reach, 1);
        knob.style.transform = `translate(${x * travel}px, ${y * travel}px)`;
    });
}

/**
 * @param {HTMLButtonElement} button
 * @param {SetKey} setKey
 */
function listenToAction(button, setKey) {
    const key = button.dataset.key ?? '';
    followPointers(button, places => {
        setKey(key, places.length > 0);
        if (places.length === 0) button.blur(); // Or it would keep the keyboard.
    });
    button.onclick = event => event.detail === 0 && [true, false].forEach(down => setKey(key, down));
}
