#pragma once

#include <sparkbone/graph/detail/motion_data.hpp>
#include <sparkbone/graph/motion_desc.hpp>
#include <sparkbone/graph/steering.hpp>

namespace sparkbone {

/// What a search has found.
struct MotionMatch {
    std::uint32_t frame = 0; ///< Counted through all takes.
    float cost = 0;          ///< The sum of the squares of its features' differences from the query's.
};

/// One frame of a database.
struct MotionFrame {
    std::size_t take = 0;       ///< An index into `MotionDatabase::clips`.
    float time = 0;             ///< Seconds into that clip.
    std::uint32_t tags = 0;     ///< A bit for each.
    std::uint32_t contacts = 0; ///< A bit for each foot that is on the ground, a humanoid's left one first.
    bool may_enter = true;      ///< False in the last moments of a take.
};

/// Takes that are ready for motion matching, with the features of every frame. It never changes, and copies share it.
class MotionDatabase {
public:
    /// Prepares, mirrors and compresses the takes, and indexes their frames. The limits are 4,000,000 frames and 8,000
    /// takes, mirrored copies included. Include `<sparkbone/graph_tools.hpp>`.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<MotionDatabase> create(const Rig& rig, const MotionDatabaseDesc& desc);

    /// Shares another's. A move does the same, so that none is ever empty.
    MotionDatabase(const MotionDatabase&) = default;
    /// Likewise.
    MotionDatabase& operator=(const MotionDatabase&) = default;
    ~MotionDatabase() = default;

    /// The rig that it was made for, with the stance as its rest pose: at the origin, and facing `forward`.
    [[nodiscard]] const Rig& rig() const { return data_->rig; }
    /// The takes, each followed by its mirrored copy. They play in place, with root motion and "footstep" events.
    [[nodiscard]] std::span<const Clip> clips() const { return data_->clips; }
    /// Which takes were left out, and why.
    [[nodiscard]] std::span<const std::string> warnings() const { return data_->warnings; }
    /// In model space, and of length 1.
    [[nodiscard]] const glm::vec3& up() const { return data_->up; }
    /// Likewise.
    [[nodiscard]] const glm::vec3& forward() const { return data_->forward; }
    /// The bit of a tag. Join several with `|`. The error names the nearest.
    [[nodiscard]] Result<std::uint32_t> tag(std::string_view name) const;

    /// The number of frames.
    [[nodiscard]] std::size_t size() const { return data_->contacts.size(); }
    /// Where a frame is, and what is known of it.
    [[nodiscard]] MotionFrame frame(std::size_t index) const;
    /// How many features a frame has: each joint's position and velocity, then the path, and then the facings.
    [[nodiscard]] std::size_t feature_count() const { return data_->offsets.size(); }
    /// Writes a frame's features, scaled and weighted, as a search compares them.
    void features(std::size_t index, std::span<float> out) const;
    /// The frame that may be entered and is nearest to `feature_count` such features, or the first of several. It is
    /// exact. There is none if no frame passes the filter, or none costs less than `below`.
    [[nodiscard]] std::optional<MotionMatch> search(std::span<const float> query, const MotionFilter& filter = {},
                                                    float below = endless) const;
    /// The bytes that it takes beside its clips.
    [[nodiscard]] std::size_t index_bytes() const {
        return data_->index.size_bytes() + data_->contacts.size() + data_->takes.size() * sizeof(detail::TakeFrames);
    }

    /// Whether both are copies of one database.
    bool operator==(const MotionDatabase&) const = default;

private:
    friend detail::Access;

    explicit MotionDatabase(detail::Shared<detail::MotionData> data) : data_(std::move(data)) {}

    [[nodiscard]] const detail::MotionData& internals() const { return *data_; }

    detail::Shared<detail::MotionData> data_;
};

} // namespace sparkbone

#include <sparkbone/graph/detail/motion_database_impl.hpp>
