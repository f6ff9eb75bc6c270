// @ts-check
'use strict';

/** @type {(id: string) => any} */
const byId = id => document.getElementById(id);

/** @type {(tag: string, fields: object, ...children: Node[]) => any} */
function make(tag, fields, ...children) {
    const element = Object.assign(document.createElement(tag), fields);
    element.append(...children);
    return element;
}

/** @param {string} message Empty for none. */
function showError(message) {
    byId('error').textContent = message;
    byId('error').hidden = !message;
}

/**
 * The library, as compiled by Emscripten.
 * @type {any}
 */
let library;
let scene = 0;

/** @type {(name: string, ...values: (string | number | boolean)[]) => any} */
const call = (name, ...values) => library.ccall(name, 'number', values.map(value => typeof value), values);
/** @type {(name: string, ...values: (string | number | boolean)[]) => string} */
const ask = (name, ...values) => library.ccall(name, 'string', values.map(value => typeof value), values);

/** @type {(name: string, ...values: number[]) => string[]} */
function list(name, ...values) {
    /** @type {string[]} */
    const names = [];
    library.addName = (/** @type {string} */ found) => names.push(found);
    call(name, ...values);
    return names;
}

/** @type {(name: string, kind: number, value: number[], low: number, high: number) => HTMLElement} */
function parameterRow(name, kind, value, low, high) {
    const send = () => call('set_parameter', name, ...value);
    const row = make('label', {}, make('span', {textContent: name}));
    if (kind === 2) {
        // A colour may be brighter than white, which the picker cannot show.
        const brightness = Math.max(1, ...value.slice(0, 3));
        const hex = value.slice(0, 3).map(part => Math.round(255 * Math.max(part / brightness, 0) ** (1 / 2.2)).toString(16).padStart(2, '0'));
        const picker = make('input', {type: 'color', value: '#' + hex.join('')});
        picker.oninput = () => {
            for (const i of [0, 1, 2]) value[i] = brightness * (parseInt(picker.value.slice(1 + 2 * i, 3 + 2 * i), 16) / 255) ** 2.2;
            send();
        };
        row.append(picker);
    }
    for (const i of [[0], [0, 1, 2], []][kind]) {
        const slider = make('input', {type: 'range', min: low, max: high, step: 'any', value: value[i]});
        slider.oninput = () => {
            value[i] = slider.valueAsNumber;
            send();
        };
        slider.onchange = slider.oninput;
        row.append(slider);
    }
    send();
    return row;
}

/** @param {boolean} fromStart */
function playEffect(fromStart) {
    /** @type {Parameters<typeof parameterRow>[]} */
    const parameters = [];
    library.addParameter = (/** @type {Parameters<typeof parameterRow>} */ ...found) => parameters.push(found);
    library.FS.writeFile('edited', byId('json').value);
    const error = ask('play_effect', byId('effect').value, fromStart);
    showError(error);
    if (!error) byId('parameters').replaceChildren(...parameters.map(found => parameterRow(...found)));
}

function chooseEffect() {
    byId('json').value = library.FS.readFile(`effects/${byId('effect').value}.effect.json`, {encoding: 'utf8'});
    playEffect(true);
}

function describeModel() {
    byId('clip').replaceChildren(...list('list_model', 0).map((name, i) => new Option(name || `clip ${i}`)));
    const meshes = list('list_model', 1).map((name, i) => {
        const box = make('input', {type: 'checkbox', checked: true});
        box.onchange = () => call('show_mesh', i, box.checked);
        return make('label', {}, box, new Text(name || `mesh ${i}`));
    });
    byId('meshes').replaceChildren(...meshes.slice(0, 200));
    byId('bones').checked = meshes.length === 0;
    byId('warnings').replaceChildren(...list('list_model', 2).slice(0, 20).map(textContent => make('p', {textContent})));
}

/** @param {File | undefined} file */
async function openModel(file) {
    if (!file) return;
    showScene(2);
    if (file.size > 256 << 20) return showError(`${file.name}: it is over this page's limit of 256 MiB`);
    try {
        library.FS.writeFile('dropped', new Uint8Array(await file.arrayBuffer()));
    } catch (failure) {
        return showError(`${file.name}: it cannot be read: ${failure}`);
    }
    const error = ask('open_model', file.name, file.name.toLowerCase().endsWith('.bvh'));
    library.FS.unlink('dropped');
    showError(error);
    if (!error) describeModel();
}

/** @param {number} chosen */
function showScene(chosen) {
    scene = chosen;
    showError('');
    for (const i of [0, 1, 2]) {
        byId(`tab-${i}`).setAttribute('aria-pressed', String(i === scene));
        byId(`panel-${i}`).hidden = i !== scene;
    }
    if (scene === 1 && byId('effect').length === 0) {
        byId('effect').append(...list('list_effects').map(name => new Option(name.replaceAll('_', ' '), name)));
        chooseEffect();
    }
    if (scene === 2 && byId('clip').length + byId('meshes').childElementCount === 0) describeModel();
    byId('canvas').focus({preventScroll: true});
}

/** @param {WebGL2RenderingContext} gl */
function drawFrames(gl) {
    const canvas = byId('canvas');
    /** @type {WebGLSync | null} */
    let lastFrame = null;
    let frames = 0;
    let slowFrames = 0;
    let started = 0;
    let density = Math.min(devicePixelRatio, 2);
    /** @param {number} now */
    const draw = now => {
        // A slow GPU is given no more until it has finished, or the page would stop answering.
        if (lastFrame && gl.getSyncParameter(lastFrame, gl.SYNC_STATUS) !== gl.SIGNALED) return void requestAnimationFrame(draw);
        slowFrames = now - started > 80 ? slowFrames + 1 : 0;
        started = now;
        if (slowFrames > 3) [density, slowFrames] = [Math.max(density * 0.75, 0.5), 0];
        const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(side => Math.max(Math.round(side * density), 1));
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
        // Asking for errors waits for the GPU, so it is done seldom.
        const fault = call('draw_frame', scene, frames % 30 === 0);
        if (fault) showError(`WebGL reported error ${fault}`);
        byId('status').textContent = scene === 2 ? '' : ask(scene === 0 ? 'hero_state' : 'gallery_status');
        canvas.dataset.frames = ++frames;
        gl.deleteSync(lastFrame);
        lastFrame = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        requestAnimationFrame(draw);
    };
    requestAnimationFrame(draw);
}

function listen() {
    /** @type {SetKey} */
    const setKey = (key, down) => call('set_key', key.charCodeAt(0), down);
    listenToKeys(setKey);
    listenToCamera(byId('canvas'), (...move) => call('move_camera', ...move));
    listenToStick(byId('stick'), byId('knob'), setKey);
    for (const button of byId('actions').children) listenToAction(button, setKey);
    for (const i of [0, 1, 2]) byId(`tab-${i}`).onclick = () => showScene(i);
    byId('effect').onchange = chooseEffect;
    byId('json').oninput = () => playEffect(false);
    byId('file').onchange = () => openModel(byId('file').files[0]);
    byId('clip').onchange = () => call('play_clip', byId('clip').selectedIndex);
    byId('bones').onchange = () => call('show_bones', byId('bones').checked);
    addEventListener('dragover', event => event.dataTransfer?.types.includes('Files') && event.preventDefault());
    addEventListener('drop', event => {
        if (event.dataTransfer?.files.length) event.preventDefault();
        openModel(event.dataTransfer?.files[0]);
    });
    byId('canvas').addEventListener('webglcontextlost', () => showError('The browser has taken WebGL away. Reload the page.'));
}

async function start() {
    // @ts-ignore: sparkbone.js defines it.
    library = await loadSparkbone({canvas: byId('canvas'), printErr: showError});
    const context = library.GL.createContext(byId('canvas'), {majorVersion: 2, alpha: false, depth: false, antialias: false});
    if (!context) throw new Error('This page needs WebGL 2.');
    library.GL.makeContextCurrent(context);
    listen();
    showScene(0);
    drawFrames(byId('canvas').getContext('webgl2'));
}

addEventListener('error', event => byId('error').hidden && showError(event.message));
start().catch(failure => showError(String(failure)));
