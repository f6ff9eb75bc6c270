#pragma once

// Lets one text serve OpenGL, which has loose uniforms and matches by name, and Vulkan, which has blocks and numbers.
#define SPARKBONE_DETAIL_GLSL_START \
    "#version 330 core\n" \
    "#ifdef VULKAN\n" \
    "#extension GL_ARB_separate_shader_objects : require\n" \
    "#extension GL_ARB_shading_language_420pack : require\n" \
    "#define SB_AT(n) layout(location = n)\n" \
    "#define SB_BINDING(n) layout(binding = n)\n" \
    "#define SB_BLOCK(n, name) layout(binding = n, std140) uniform name {\n" \
    "#define SB_UNIFORM\n" \
    "#define SB_END };\n" \
    "#define SB_VERTEX gl_VertexIndex\n" \
    "#define SB_INSTANCE gl_InstanceIndex\n" \
    "#else\n" \
    "#define SB_AT(n)\n" \
    "#define SB_BINDING(n)\n" \
    "#define SB_BLOCK(n, name)\n" \
    "#define SB_UNIFORM uniform\n" \
    "#define SB_END\n" \
    "#define SB_VERTEX gl_VertexID\n" \
    "#define SB_INSTANCE gl_InstanceID\n" \
    "#endif"
