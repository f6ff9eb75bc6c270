// The recipes of recipes.hpp, with a slider for every field.
#include "support/effect_painter.hpp"
#include "support/flags.hpp"
#include "support/ui.hpp"

#include <tuple>

namespace {

constexpr int panel_width = 330;

/// The widget follows from the field's type, so new fields need no new code here.
template <std::copyable T> void edit_field(const char* label, T& value) {
    if constexpr (std::same_as<T, bool>) {
        ImGui::Checkbox(label, &value);
    } else if constexpr (std::is_enum_v<T>) {
        int index = static_cast<int>(value);
        if (ImGui::Combo(label, &index, sb::enum_names(value).data(), static_cast<int>(sb::enum_names(value).size())))
            value = static_cast<T>(index);
    } else if constexpr (std::is_integral_v<T>) {
        int number = static_cast<int>(value);
        if (ImGui::DragInt(label, &number, 0.1f + static_cast<float>(number) / 100, 0, 100'000))
            value = static_cast<T>(number);
    } else if constexpr (std::same_as<T, float>) {
        ImGui::DragFloat(label, &value, 0.01f + std::min(std::abs(value), 1e4f) / 100, 0, 0, "%.4g",
                         ImGuiSliderFlags_NoRoundToFormat);
    } else {
        ImGui::DragScalarN(label, ImGuiDataType_Float, &value.x, T::length(), 0.01f, nullptr, nullptr, "%.2f");
    }
}

/// Stands in for a painter, to find the parts of a recipe and offer their sliders.
struct Editor {
    int part = 0;

    void sprites(sb::Effect& effect, const example::Look&) {
        ImGui::PushID(++part);
        if (ImGui::CollapsingHeader(("system " + std::to_string(part)).c_str(),
                                    part == 1 ? ImGuiTreeNodeFlags_DefaultOpen : 0)) {
            ImGui::Text("%zu alive, %llu dropped", effect.size(),
                        static_cast<unsigned long long>(effect.stats().dropped));
            sb::EffectDesc desc = effect.configuration();
            sb::visit_fields(desc, [](const char* name, auto& value) { edit_field(name, value); });
            if (sb::validate(desc)) effect.configure(desc);
        }
        ImGui::PopID();
    }
    static void ribbon(sb::Ribbon& ribbon) {
        ImGui::SliderFloat("lifetime", &ribbon.desc().lifetime, 0, 2);
        for (std::size_t i = 0; i < ribbon.desc().color.size(); ++i)
            ImGui::ColorEdit4(("color " + std::to_string(i)).c_str(), &ribbon.desc().color[i].value.x);
    }
    static void trails(const sb::Trails&) {}
    static void sword(const sb::Transform&) {}
};

} // namespace

int main(int argc, char** argv) {
    const std::initializer_list<const char*> names = {"all", "fire", "smoke", "sparks", "rain", "fireworks", "ribbon"};
    std::size_t chosen = 0;
    example::AppOptions options;
    example::Flags flags{"effects", "Six particle effects, with a slider for every field."};
    flags.choice("--effect", chosen, names, "The effect to show; all by default");
    flags.app(options);
    flags.parse(argc, argv);

    int shown = static_cast<int>(chosen);
    int edited = std::max(shown, 1);

    example::App app{options, "effects", {1410, 760}};
    example::Ui ui;
    example::EffectPainter painter;
    const auto meshes = example::or_quit(sb::gl::MeshRenderer::create());
    sb::Mesh floor = example::make_ground(16, 8, 32);
    for (const glm::vec3& position : floor.positions)
        floor.colors.emplace_back(glm::vec3{0.3f * (1 - glm::smoothstep(0.0f, 6.0f, glm::length(position)))} + 0.04f,
                                  1);
    const sb::gl::MeshBuffers ground{floor};
    const sb::gl::Texture rock = example::rock_texture();
    example::Orbit orbit{{0, 1.55f, 0}, {0.6f, 0.9f, 5.4f}};

    std::tuple<example::Fire, example::Smoke, example::Sparks, example::Rain, example::Fireworks, example::SwordRibbon>
        recipes;
    const auto for_each_recipe = [&](const auto& visit) {
        int number = 0;
        std::apply([&](auto&... recipe) { (visit(++number, recipe), ...); }, recipes);
    };

    while (app.next_frame()) {
        example::Ui::begin(app, panel_width);
        ImGui::PushItemWidth(115);
        if (ImGui::Combo("show", &shown, names.begin(), static_cast<int>(names.size())) && shown > 0) edited = shown;
        if (int index = edited - 1; ImGui::Combo("edit", &index, names.begin() + 1, static_cast<int>(names.size()) - 1))
            edited = index + 1;
        for_each_recipe([&](int number, auto& recipe) {
            if (Editor editor; number == edited) recipe.draw(editor);
            recipe.update(app.dt());
        });
        orbit.steer(app.input(), app.dt());

        if (app.drawing()) {
            const glm::ivec2 cell = glm::max(
                (app.size() - glm::ivec2{panel_width, 0}) / (shown == 0 ? glm::ivec2{3, 2} : glm::ivec2{1, 1}), 1);
            const sb::gl::Camera camera = orbit.camera(static_cast<float>(cell.x) / static_cast<float>(cell.y));
            const auto in_each_cell = [&](const auto& draw) {
                for_each_recipe([&](int number, auto& recipe) {
                    const glm::ivec2 corner =
                        shown == 0 ? glm::ivec2{(number - 1) % 3, 1 - (number - 1) / 3} * cell : glm::ivec2{0};
                    glViewport(panel_width + corner.x, corner.y, cell.x, cell.y);
                    if (shown == 0 || shown == number) draw(recipe);
                });
            };
            app.clear(glm::vec3{0.025f});
            const sb::MeshInstance in_place[] = {sb::MeshInstance::from(glm::mat4{1})};
            in_each_cell([&](auto&) { meshes.draw(ground, in_place, camera, {rock.id()}); });
            painter.begin(app, camera);
            in_each_cell([&](auto& recipe) { recipe.draw(painter); });
        }
        ui.end(app);
    }
}
