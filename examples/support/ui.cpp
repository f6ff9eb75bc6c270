#include "ui.hpp"

namespace example {

Ui::Ui() : renderer_(or_quit(sb::gl::TriangleRenderer::create())) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    unsigned char* pixels = nullptr;
    glm::ivec2 size{0};
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&pixels, &size.x, &size.y);
    const glm::vec<2, std::size_t> sides{size};
    font_.emplace(sb::gl::TextureDesc{sides.x, sides.y, {pixels, sides.x * sides.y}});
}

Ui::~Ui() { ImGui::DestroyContext(); }

void Ui::begin(App& app, float width) {
    ImGuiIO& io = ImGui::GetIO();
    Input& input = app.input();
    io.DisplaySize = {static_cast<float>(app.size().x), static_cast<float>(app.size().y)};
    io.DeltaTime = std::max(app.dt(), 1e-4f);
    io.MousePos = {input.mouse.x, input.mouse.y};
    io.MouseDown[0] = input.button;
    io.MouseWheel = input.wheel;
    ImGui::NewFrame();
    if (io.WantCaptureMouse) {
        input.mouse_moved = {0, 0};
        input.wheel = 0;
    }
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width, io.DisplaySize.y});
    ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

bool Ui::checkbox(std::size_t id, const std::string& text, bool& value) {
    const bool changed = ImGui::Checkbox(("##checkbox" + std::to_string(id)).c_str(), &value);
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::TextUnformatted(text.c_str());
    if (!ImGui::IsItemClicked()) return changed;
    value = !value;
    return true;
}

bool Ui::selectable(std::size_t id, const std::string& text, bool selected) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool chosen = ImGui::Selectable(("##selectable" + std::to_string(id)).c_str(), selected, 0,
                                          {0, ImGui::CalcTextSize(text.c_str()).y});
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
    return chosen;
}

void Ui::end(const App& app) {
    ImGui::End();
    ImGui::Render();
    if (!app.drawing()) return;
    const ImDrawData& data = *ImGui::GetDrawData();
    const sb::gl::Camera screen{glm::mat4{1}, glm::ortho(0.0f, data.DisplaySize.x, data.DisplaySize.y, 0.0f)};
    glViewport(0, 0, app.size().x, app.size().y);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            vertices_.clear();
            for (const ImDrawIdx index : std::span{list.IdxBuffer.Data + command.IdxOffset, command.ElemCount}) {
                const ImDrawVert& vertex = list.VtxBuffer[index];
                vertices_.push_back(
                    {{vertex.pos.x, vertex.pos.y, 0}, {vertex.uv.x, vertex.uv.y}, glm::unpackUnorm4x8(vertex.col)});
            }
            const glm::ivec4 clip{command.ClipRect.x, command.ClipRect.y, command.ClipRect.z, command.ClipRect.w};
            glScissor(clip.x, app.size().y - clip.w, std::max(clip.z - clip.x, 0), std::max(clip.w - clip.y, 0));
            renderer_.draw(vertices_, screen, {font_->id()});
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

} // namespace example
