#include "spans.hpp"

#include <algorithm>

namespace editor {
namespace {

sb::Range lifetime_of(const sb::EffectAssetDesc& effect, const sb::EffectLayer& layer) {
    const sb::Driven<sb::Range>& life = layer.emitter.start.lifetime;
    for (const sb::fx::Parameter& parameter : effect.parameters)
        if (const auto* number = std::get_if<sb::fx::Number>(&parameter); number && number->name == life.parameter)
            return {life.value.low * number->value, life.value.high * number->value};
    return life.value;
}

sb::Range own_births(const sb::fx::Emitter& emitter) {
    if (emitter.rate.value > 0 || emitter.rate_over_distance.value > 0)
        return {0, emitter.loop ? sb::endless : emitter.duration};
    if (emitter.bursts.empty()) return 0;
    sb::Range births{sb::endless, emitter.loop && emitter.duration < sb::endless ? sb::endless : 0};
    for (const sb::TimedBurst& burst : emitter.bursts) {
        const float last = burst.time + static_cast<float>(burst.repeats) * burst.interval;
        births = {std::min(births.low, burst.time), std::max(births.high, std::min(last, emitter.duration))};
    }
    return births;
}

LayerSpan span_of(const sb::EffectAssetDesc& effect, const sb::EffectLayer& layer) {
    const sb::fx::Source& source = layer.emitter.source;
    const sb::Range own = own_births(layer.emitter);
    LayerSpan span{layer.delay + own.low, layer.delay + own.high};
    if (!source.layer.empty()) {
        const sb::EffectLayer& parent = *std::ranges::find(effect.layers, source.layer, &sb::EffectLayer::name);
        const LayerSpan from = span_of(effect, parent);
        const float wait = source.on == sb::fx::Moment::death ? lifetime_of(effect, parent).low : 0;
        span = {std::max(layer.delay, from.first_birth + wait),
                source.on == sb::fx::Moment::birth ? from.last_birth : from.last_death};
    }
    const auto* trails = std::get_if<sb::fx::Trails>(&layer.renderer);
    span.last_death = span.last_birth + lifetime_of(effect, layer).high + (trails != nullptr ? trails->lifetime : 0);
    return span;
}

} // namespace

std::vector<LayerSpan> layer_spans(const sb::EffectAssetDesc& effect) {
    std::vector<LayerSpan> spans;
    spans.reserve(effect.layers.size());
    for (const sb::EffectLayer& layer : effect.layers)
        spans.push_back(layer.enabled ? span_of(effect, layer) : LayerSpan{});
    return spans;
}

} // namespace editor
