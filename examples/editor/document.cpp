#include "document.hpp"

#include "support/files.hpp"
#include "texture_paths.hpp"

namespace editor {
namespace {

constexpr std::size_t most_steps = 500;

std::optional<std::size_t> fingerprint_of(const sb::EffectAssetDesc& effect) {
    const sb::Result<std::string> text = effect_text(effect);
    if (!text) return {};
    return std::hash<std::string>{}(*text);
}

} // namespace

Document::Document(sb::EffectAssetDesc start) : effect(std::move(start)), layer(0) {
    refresh();
    stale_ = false;
    saved_fingerprint_ = fingerprint_of(effect);
    history_.push_back({effect, layer, saved_fingerprint_});
}

sb::Result<Document> Document::open(const std::filesystem::path& file) {
    sb::Result<std::vector<std::uint8_t>> bytes = example::read_file(file.string());
    if (!bytes) return bytes.error();
    sb::Result<sb::EffectAssetDesc> loaded = read_effect(*bytes);
    if (!loaded) return sb::Error{file.string() + ": " + loaded.error().message};
    Document document{std::move(*loaded)};
    document.file_ = std::filesystem::absolute(file);
    document.saved_bytes_ = std::move(*bytes);
    return document;
}

void Document::refresh() {
    stale_ = true;
    fault_ = find_fault(effect);
    if (effect.layers.empty()) layer.reset();
    if (layer) layer = std::min(*layer, effect.layers.size() - 1);
}

void Document::touch() {
    touched_ = true;
    refresh();
}

void Document::finish_step() {
    if (!std::exchange(touched_, false)) return;
    const std::optional<std::size_t> fingerprint = fingerprint_of(effect);
    if (fingerprint && fingerprint == history_[step_].fingerprint) return;
    history_.resize(step_ + 1);
    history_.push_back({effect, layer, fingerprint});
    if (history_.size() > most_steps + 1) history_.pop_front();
    step_ = history_.size() - 1;
}

void Document::restore(std::size_t step, std::optional<std::size_t> select) {
    step_ = step;
    effect = history_[step].effect;
    layer = select;
    refresh();
}

void Document::undo() {
    finish_step();
    if (can_undo()) restore(step_ - 1, history_[step_].layer);
}

void Document::redo() {
    finish_step();
    if (can_redo()) restore(step_ + 1, history_[step_ + 1].layer);
}

sb::Result<void> Document::save_as(const std::filesystem::path& file) {
    finish_step();
    const std::filesystem::path target = std::filesystem::absolute(file);
    sb::EffectAssetDesc moved = effect;
    move_texture_paths(moved, folder(), target.parent_path());
    const sb::Result<std::string> text = effect_text(moved);
    if (!text) return text.error();
    std::vector<std::uint8_t> bytes{text->begin(), text->end()};
    if (sb::Result<void> written = example::replace_file(target.string(), bytes); !written) return written;

    for (Step& step : history_)
        if (move_texture_paths(step.effect, folder(), target.parent_path()))
            step.fingerprint = fingerprint_of(step.effect);
    effect = std::move(moved);
    file_ = target;
    saved_bytes_ = std::move(bytes);
    saved_fingerprint_ = history_[step_].fingerprint;
    disk_ = Disk::same;
    refresh();
    return {};
}

bool Document::look_at_disk() {
    if (file_.empty()) return false;
    // The stamp is taken first, so that a write during the read is noticed at the next look.
    const FileStamp stamp = FileStamp::of(file_);
    if (std::exchange(stamp_, stamp) == stamp) return false;
    sb::Result<std::vector<std::uint8_t>> bytes = example::read_file(file_.string());
    if (bytes && *bytes == saved_bytes_) return std::exchange(disk_, Disk::same) != Disk::same;
    on_disk_ = bytes ? read_effect(*bytes) : bytes.error();
    if (on_disk_) disk_bytes_ = std::move(*bytes);
    disk_ = on_disk_ ? Disk::changed : Disk::unreadable;
    return true;
}

void Document::reload() {
    if (disk_ != Disk::changed) return;
    finish_step();
    effect = std::move(*on_disk_);
    touch();
    finish_step();
    saved_bytes_ = std::move(disk_bytes_);
    saved_fingerprint_ = history_[step_].fingerprint;
    disk_ = Disk::same;
}

bool Document::would_overwrite(const std::filesystem::path& file) const {
    std::error_code missing;
    if (!std::filesystem::exists(file, missing)) return false;
    if (!std::filesystem::equivalent(file, file_, missing)) return true;
    const sb::Result<std::vector<std::uint8_t>> bytes = example::read_file(file.string());
    return !bytes || *bytes != saved_bytes_;
}

bool Document::faulty(const std::string& field) const {
    return fault_.starts_with(field + ":") || fault_.starts_with(field + ".") || fault_.starts_with(field + "[");
}

std::filesystem::path Document::folder() const {
    return file_.empty() ? std::filesystem::current_path() : file_.parent_path();
}

} // namespace editor
