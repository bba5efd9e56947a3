// Stands in for libFuzzer: runs a target over each file of a folder, and over damaged copies.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) try {
  constexpr int copies = 40;
  int runs = 0;
  for (const auto& entry : std::filesystem::directory_iterator(argc == 2 ? argv[1] : "")) {
    std::ifstream file(entry.path(), std::ios::binary);
    const std::vector<std::uint8_t> seed(std::istreambuf_iterator<char>(file), {});
    std::minstd_rand random(seed.size());
    for (int copy = 0; copy <= copies && !seed.empty(); ++copy, ++runs) {
      std::vector<std::uint8_t> input = seed;
      const std::size_t place = random() % input.size();
      if (copy > 0) input[place] = static_cast<std::uint8_t>(random());
      LLVMFuzzerTestOneInput(input.data(), input.size());
    }
  }
  std::printf("%d inputs\n", runs);
  return runs > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
