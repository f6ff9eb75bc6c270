#pragma once

#include "effect_file.hpp"
#include "file_stamp.hpp"

#include <deque>

namespace editor {

/// An effect that is being edited, with its history and its file. It may be invalid, and then cannot be saved.
class Document {
public:
    /// How the file compares with what was last loaded from it or saved to it.
    enum class Disk : std::uint8_t { same, changed, unreadable };

    sb::EffectAssetDesc effect;       ///< Change it in place, and then call `touch`.
    std::optional<std::size_t> layer; ///< The selected one. With none, the effect's own settings are shown.

    /// One that has no file yet.
    explicit Document(sb::EffectAssetDesc start);
    static sb::Result<Document> open(const std::filesystem::path& file);

    void touch();
    /// Makes the changes since the last call one step for `undo`.
    void finish_step();
    void undo();
    void redo();
    [[nodiscard]] bool can_undo() const { return touched_ || step_ > 0; }
    [[nodiscard]] bool can_redo() const { return !touched_ && step_ + 1 < history_.size(); }

    /// Paths of textures are rewritten for the new folder. A failure changes nothing.
    sb::Result<void> save_as(const std::filesystem::path& file);
    /// Reads the file if it was written since the last look, and returns whether `disk` has news.
    bool look_at_disk();
    /// Takes what `look_at_disk` found, as a step that can be undone.
    void reload();
    /// Whether writing to this file would destroy something that the document never held.
    [[nodiscard]] bool would_overwrite(const std::filesystem::path& file) const;

    [[nodiscard]] bool edited() const { return touched_ || history_[step_].fingerprint != saved_fingerprint_; }
    /// Whether closing it would lose something.
    [[nodiscard]] bool unsaved() const { return edited() || disk_ != Disk::same; }
    [[nodiscard]] Disk disk() const { return disk_; }
    [[nodiscard]] const std::string& disk_error() const { return on_disk_.error().message; }
    [[nodiscard]] const std::string& fault() const { return fault_; }
    /// Whether the fault lies in this field, such as "layers[1].emitter", or in a part of it.
    [[nodiscard]] bool faulty(const std::string& field) const;
    /// Whether it has changed since this was last asked.
    bool take_change() { return std::exchange(stale_, false); }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] std::string name() const { return file_.empty() ? "untitled" : file_.filename().string(); }
    /// What the paths of textures count from.
    [[nodiscard]] std::filesystem::path folder() const;

private:
    struct Step {
        sb::EffectAssetDesc effect;
        std::optional<std::size_t> layer;       // The one that was being edited.
        std::optional<std::size_t> fingerprint; // Of its text, which an invalid effect lacks.
    };

    void restore(std::size_t step, std::optional<std::size_t> select);
    void refresh();

    std::deque<Step> history_;
    std::size_t step_ = 0;
    bool touched_ = false;
    bool stale_ = false;
    std::string fault_;

    std::filesystem::path file_;
    std::optional<std::size_t> saved_fingerprint_;
    std::vector<std::uint8_t> saved_bytes_;
    std::vector<std::uint8_t> disk_bytes_;
    sb::Result<sb::EffectAssetDesc> on_disk_ = sb::EffectAssetDesc{};
    std::optional<FileStamp> stamp_;
    Disk disk_ = Disk::same;
};

} // namespace editor
