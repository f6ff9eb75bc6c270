#include "layer_commands.hpp"

#include "names.hpp"
#include "starters.hpp"

namespace editor {
namespace {

void insert_layer(Document& document, std::size_t at, sb::EffectLayer layer) {
    document.effect.layers.insert(document.effect.layers.begin() + static_cast<std::ptrdiff_t>(at), std::move(layer));
    document.layer = at;
    document.touch();
}

sb::EffectLayer take_selected_layer(Document& document) {
    const auto place = document.effect.layers.begin() + static_cast<std::ptrdiff_t>(*document.layer);
    sb::EffectLayer layer = std::move(*place);
    document.effect.layers.erase(place);
    return layer;
}

} // namespace

void add_layer(Workspace& workspace) {
    Document& document = workspace.document;
    insert_layer(document, document.effect.layers.size(), starter_layer(free_layer_name(document.effect, "layer")));
}

void duplicate_layer(Workspace& workspace) {
    Document& document = workspace.document;
    sb::EffectLayer copy = document.effect.layers[*document.layer];
    copy.name = free_layer_name(document.effect, copy.name);
    insert_layer(document, *document.layer + 1, std::move(copy));
}

void remove_layer(Workspace& workspace) {
    Document& document = workspace.document;
    redirect_sources(document.effect, take_selected_layer(document).name, "");
    document.touch();
}

void move_layer(Workspace& workspace, std::size_t to) {
    Document& document = workspace.document;
    if (to < document.effect.layers.size()) insert_layer(document, to, take_selected_layer(document));
}

void rename_layer(Workspace& workspace, const std::string& wanted) {
    Document& document = workspace.document;
    std::string& name = document.effect.layers[*document.layer].name;
    const std::string old = std::exchange(name, {});
    name = free_layer_name(document.effect, wanted);
    if (name == old) return;
    redirect_sources(document.effect, old, name);
    if (workspace.preview.hidden.erase(old) > 0) workspace.preview.hidden.insert(name);
    if (workspace.preview.solo == old) workspace.preview.solo = name;
    document.touch();
}

} // namespace editor
