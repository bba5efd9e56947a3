#include "render/pictures.hpp"

#include "documents/accents.hpp"
#include "editing/image_files.hpp"
#include "image/assets.hpp"

namespace kithost::drawing {
namespace {

/// An SVG's first fill is most often its main colour.
Rgba stand_in_color(std::string_view file, std::string_view bytes) {
  constexpr std::string_view key = "fill=\"";
  for (std::size_t at = bytes.find(key); at != std::string_view::npos; at = bytes.find(key, at)) {
    at += key.size();
    const std::optional<Rgba> color = parse_color(bytes.substr(at, bytes.find('"', at) - at));
    if (color && color->alpha == 255 && color != black) return *color;
  }
  return color_of_word(file);
}

}  // namespace

Box Picture::part(const Value& list) const {
  const std::span<const Value> numbers = list.items();
  if (numbers.size() != 4) return {0, 0, width, height};
  return {numbers[0].as_real(), numbers[1].as_real(), numbers[2].as_real(), numbers[3].as_real()};
}

void draw_picture(Canvas& canvas, const Brush& brush, const Picture& picture, const Box& from,
                  const Box& to, int flip, std::optional<Rgba> clear) {
  const auto sample = [&](double x, double y) {
    double across = (x - to.x) / to.width;
    double down = (y - to.y) / to.height;
    if ((flip & flips::horizontal) != 0) across = 1 - across;
    if ((flip & flips::vertical) != 0) down = 1 - down;
    if ((flip & flips::diagonal) != 0) std::swap(across, down);
    const Rgba color = picture.at(from.x + across * from.width, from.y + down * from.height);
    return color == clear ? Rgba{} : color;
  };
  const double shrinking = std::sqrt(from.width * from.height / (to.width * to.height));
  const int samples = floor_within(std::ceil(shrinking), 1, 4);
  if (samples == 1) return canvas.paint(brush, to, [&](Point at) { return sample(at.x, at.y); });

  // Shrinking without averaging would drop whole rows.
  canvas.paint(brush, to, [&](Point at) {
    int red = 0;
    int green = 0;
    int blue = 0;
    int alpha = 0;
    for (int row = 0; row < samples; ++row) {
      for (int column = 0; column < samples; ++column) {
        const Rgba color =
            sample(at.x + (column + 0.5) / samples - 0.5, at.y + (row + 0.5) / samples - 0.5);
        red += color.red * color.alpha;
        green += color.green * color.alpha;
        blue += color.blue * color.alpha;
        alpha += color.alpha;
      }
    }
    const auto mean = [](int sum, int count) { return static_cast<std::uint8_t>(sum / count); };
    if (alpha == 0) return Rgba{};
    return Rgba{mean(red, alpha), mean(green, alpha), mean(blue, alpha),
                mean(alpha, samples * samples)};
  });
}

const Picture* Pictures::find(std::string_view id) {
  if (id.empty()) return nullptr;
  auto known = known_.find(id);
  if (known == known_.end()) {
    known = known_.emplace(id, std::nullopt).first;
    const auto& assets = project_of(*game_).assets;
    if (const auto files = assets.find(compose_accents(known->first)); files != assets.end()) {
      const auto file = std::ranges::find_if(files->second, is_image_name);
      if (file != files->second.end()) known->second = read(*file);
    }
  }
  return known->second ? &*known->second : nullptr;
}

std::optional<Picture> Pictures::read(const std::string& file) {
  const Project& project = project_of(*game_);
  const Location where = Location::of_path(project.asset_path(file).string());
  const auto leave_out = [&](const std::string& why) {
    notices.warning("image-not-drawn", where, "this image is left out of the picture: " + why);
    return std::nullopt;
  };
  try {
    const std::string bytes = project.file_system->read_all(project.asset_path(file));
    if (is_png(bytes)) {
      Image image = read_image(project, file);
      return Picture{static_cast<double>(image.width), static_cast<double>(image.height),
                     std::move(image)};
    }
    const ImageInfo info = inspect_image(project.asset_path(file).string(), bytes);
    if (info.fault) return leave_out("it " + info.fault->what);
    if (info.width == 0 || info.height == 0) return leave_out("it is not a PNG");
    notices.warning("image-not-drawn", where,
                    "this image is not a PNG, so the picture shows one flat colour in its place",
                    "a browser draws it as it is");
    return Picture{static_cast<double>(info.width),
                   static_cast<double>(info.height),
                   {1, 1, {stand_in_color(file, bytes)}}};
  } catch (const ReadFailure& failure) {
    return leave_out(failure.what());
  } catch (const Error& error) {
    return leave_out(error.diagnostics().all().front().message);
  }
}

}  // namespace kithost::drawing
