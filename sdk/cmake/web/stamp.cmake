# Writes OUTPUT, a source that gives a module its custom section "kithost".
cmake_policy(VERSION 3.25)

set(text "${TOOLCHAIN}\n")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name "${FOLDER}" "${file}")
  if(NOT name MATCHES "^\\.\\./")
    file(SHA256 "${file}" digest)
    string(APPEND text "${digest} ${name}\n")
  endif()
endforeach()

# As numbers, so that no file's name needs escaping.
string(HEX "${text}" bytes)
string(REGEX REPLACE "(..)" "  \".int8 0x\\1\\\\n\"\n" bytes "${bytes}")
file(WRITE "${OUTPUT}" "__asm__(\".section .custom_section.kithost,\\\"\\\",@\\n\"\n${bytes});\n")
