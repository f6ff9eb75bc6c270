#pragma once

#include <sparkbone/graph/detail/maker_declaration.hpp>
#include <sparkbone/graph/motion_database.hpp>

// The workings of motion_database.hpp, which includes this at its end.
namespace sparkbone {

template <std::same_as<void> OnDemand>
Result<MotionDatabase> MotionDatabase::create(const Rig& rig, const MotionDatabaseDesc& desc) {
    return detail::Maker<MotionDatabase, OnDemand>::make(rig, desc);
}

inline Result<std::uint32_t> MotionDatabase::tag(std::string_view name) const {
    const Result<std::uint32_t> bit = detail::find_tag(data_->tags, name);
    return bit ? bit : detail::error("motion database: ", bit.error().message);
}

inline MotionFrame MotionDatabase::frame(std::size_t index) const {
    SPARKBONE_ASSERT(index < size(), "MotionDatabase: no such frame");
    const auto at = static_cast<std::uint32_t>(minimum(index, size() - 1));
    const std::uint32_t take = data_->take_of(at);
    const detail::TakeFrames& frames = data_->takes[take];
    return {take, static_cast<float>((at - frames.first) * frames.spacing()), data_->index.tags_of(at),
            data_->contacts[at], at - frames.first < frames.enterable};
}

inline void MotionDatabase::features(std::size_t index, std::span<float> out) const {
    SPARKBONE_ASSERT(index < size() && out.size() >= feature_count(),
                     "MotionDatabase: no such frame, or too little room for its features");
    if (index < size())
        data_->index.read(static_cast<std::uint32_t>(index), minimum(out.size(), feature_count()), out.data());
}

inline std::optional<MotionMatch> MotionDatabase::search(std::span<const float> query, const MotionFilter& filter,
                                                         float below) const {
    SPARKBONE_ASSERT(query.size() == feature_count(), "MotionDatabase: a query needs feature_count numbers");
    if (query.size() != feature_count() || !detail::all_finite(query.data(), query.size())) return std::nullopt;
    detail::FrameSearch found{query.data(), filter.tags, ~filter.ignored, detail::open_ended(below)};
    data_->index.search(found, [](std::uint32_t) { return true; });
    return found.frame != detail::no_frame ? std::optional{MotionMatch{found.frame, found.cost}} : std::nullopt;
}

} // namespace sparkbone
