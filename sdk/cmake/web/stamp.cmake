# Writes OUTPUT, a source file that adds the custom section "kithost" to a module.
cmake_policy(VERSION 3.25)

set(text "${TOOLCHAIN}\n")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name "${FOLDER}" "${file}")
  if(NOT name MATCHES "^\\.\\./")
    file(SHA256 "${file}" digest)
    string(APPEND text "${digest} ${name}\n")
  endif()
endforeach()

# Written as numbers, so that file names need no escaping.
string(HEX "${text}" bytes)
string(REGEX REPLACE "(..)" "  \".int8 0x\\1\\\\n\"\n" bytes "${bytes}")
file(WRITE "${OUTPUT}" "__asm__(\".section .custom_section.kithost,\\\"\\\",@\\n\"\n${bytes});\n")
