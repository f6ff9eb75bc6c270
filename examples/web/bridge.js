// The functions of bridge.hpp, for Emscripten's linker. Each hands on to what page.js gave the module.
mergeInto(LibraryManager.library, {
    /** @type {(axis: number) => number} */
    page_size: function (axis) { return axis ? Module['canvas'].height : Module['canvas'].width; },
    /** @type {(name: number) => void} */
    page_add_name: function (name) { Module['addName'](UTF8ToString(name)); },
    /** @type {(name: number, kind: number, value: number, low: number, high: number) => void} */
    page_add_parameter: function (name, kind, value, low, high) {
        Module['addParameter'](UTF8ToString(name), kind, Array.from(HEAPF32.subarray(value >> 2, (value >> 2) + 4)), low, high);
    },
});
