#include "ui.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <filesystem>

namespace example {
namespace {

/// A number's box would drop a decimal comma, and so read 0,25 as 25.
void type_letter(int letter) {
    const bool in_number = ImGui::TempInputIsActive(ImGui::GetActiveID()) && ImGui::GetActiveID() != 0;
    ImGui::GetIO().AddInputCharacter(static_cast<unsigned>(in_number && letter == ',' ? '.' : letter));
}

void map_keys(ImGuiIO& io) {
    const std::pair<ImGuiKey, Key> named[] = {{ImGuiKey_Tab, Key::tab},
                                              {ImGuiKey_LeftArrow, Key::arrow_left},
                                              {ImGuiKey_RightArrow, Key::arrow_right},
                                              {ImGuiKey_UpArrow, Key::arrow_up},
                                              {ImGuiKey_DownArrow, Key::arrow_down},
                                              {ImGuiKey_PageUp, Key::page_up},
                                              {ImGuiKey_PageDown, Key::page_down},
                                              {ImGuiKey_Home, Key::home},
                                              {ImGuiKey_End, Key::end},
                                              {ImGuiKey_Insert, Key::insert},
                                              {ImGuiKey_Delete, Key::erase},
                                              {ImGuiKey_Backspace, Key::backspace},
                                              {ImGuiKey_Enter, Key::enter},
                                              {ImGuiKey_Escape, Key::escape}};
    const std::pair<ImGuiKey, char> letters[] = {{ImGuiKey_Space, ' '}, {ImGuiKey_A, 'A'}, {ImGuiKey_C, 'C'},
                                                 {ImGuiKey_V, 'V'},     {ImGuiKey_X, 'X'}, {ImGuiKey_Y, 'Y'},
                                                 {ImGuiKey_Z, 'Z'}};
    for (const auto& [theirs, ours] : named) io.KeyMap[theirs] = static_cast<int>(ours);
    for (const auto& [theirs, ours] : letters) io.KeyMap[theirs] = static_cast<unsigned char>(ours);
}

void add_font(std::span<const char* const> files, float size) {
    // Latin, Greek, Cyrillic and punctuation.
    static constexpr ImWchar letters[] = {0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    std::error_code failure;
    for (const char* file : files)
        if (std::filesystem::is_regular_file(file, failure) &&
            atlas.AddFontFromFileTTF(file, size, nullptr, letters) != nullptr)
            return;
    // ImGui's own font is sharp only at its own size.
    atlas.AddFontDefault();
}

} // namespace

Ui::Ui(std::span<const char* const> fonts, float font_size) : renderer_(or_quit(sb::gl::TriangleRenderer::create())) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    map_keys(ImGui::GetIO());
    add_font(fonts, font_size);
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

void Ui::feed() {
    ImGuiIO& io = ImGui::GetIO();
    // A key is down for one frame, and the system repeats it.
    std::ranges::fill(io.KeysDown, false);
    std::ranges::fill(io.KeysDownDuration, -1.0f);
    settling_ = std::max(settling_ - 1, 0);
    if (settling_ > 0) return;
    for (bool first = true; !events_.empty(); first = false) {
        const Event event = events_.front();
        const bool is_key = event.kind == Event::Kind::key && event.code != static_cast<int>(Key::modifier);
        const bool only_types = io.WantTextInput && !event.control && event.code < static_cast<int>(Key::escape);
        const bool is_button = event.kind == Event::Kind::press || event.kind == Event::Kind::release;
        const bool alone = is_button || (is_key && !only_types);
        if (!first && (alone || event.control != io.KeyCtrl)) return;
        events_.pop_front();
        io.KeyCtrl = event.control;
        io.KeyShift = event.shift;
        if (event.kind == Event::Kind::move) io.MousePos = {event.amount.x, event.amount.y};
        if (event.kind == Event::Kind::wheel) io.MouseWheel += event.amount.y;
        if (event.kind == Event::Kind::text) type_letter(event.code);
        if (!alone) continue;
        if (is_button) io.MouseDown[event.code] = event.kind == Event::Kind::press;
        else io.KeysDown[event.code] = true;
        // A key's letter goes with it, and not into a box that the key opens.
        if (is_key && !events_.empty() && events_.front().kind == Event::Kind::text) {
            type_letter(events_.front().code);
            events_.pop_front();
        }
        settling_ = event.kind == Event::Kind::press ? 1 : 5;
        return;
    }
}

void Ui::run(App& app, const std::function<void()>& windows) {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigMacOSXBehaviors = false; // The command key arrives as control.
    io.ClipboardUserData = &app.context();
    io.GetClipboardTextFn = [](void* context) { return static_cast<Context*>(context)->clipboard(); };
    io.SetClipboardTextFn = [](void* context, const char* text) {
        static_cast<Context*>(context)->set_clipboard(text);
    };
    const float scale = app.input().pixels_per_point;
    io.DisplayFramebufferScale = {scale, scale};
    io.DisplaySize = {static_cast<float>(app.size().x) / scale, static_cast<float>(app.size().y) / scale};
    io.DeltaTime = std::max(app.dt(), 1e-4f);
    events_.insert(events_.end(), app.input().events.begin(), app.input().events.end());
    // ImGui measures a new window in a frame that does not show it.
    if (ImGui::GetFrameCount() == 0) settling_ = 3;
    do {
        feed();
        ImGui::NewFrame();
        windows();
        ImGui::Render();
        io.DeltaTime = 1e-4f;
    } while (!events_.empty() || settling_ > 0);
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
    draw(app);
}

void Ui::draw(const App& app) {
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
            const ImVec4& box = command.ClipRect;
            const glm::ivec4 clip{glm::vec4{box.x, box.y, box.z, box.w} * data.FramebufferScale.x};
            const auto texture = static_cast<GLuint>(reinterpret_cast<std::uintptr_t>(command.GetTexID()));
            glScissor(clip.x, app.size().y - clip.w, std::max(clip.z - clip.x, 0), std::max(clip.w - clip.y, 0));
            renderer_.draw(vertices_, screen, {texture != 0 ? texture : font_->id()});
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

} // namespace example
