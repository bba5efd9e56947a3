#pragma once

#include "embed/arguments.hpp"
#include "platform/file_system.hpp"
#include "platform/storage.hpp"

/// The player's interfaces, over a caller's callbacks.
namespace kithost::embed {

/// Each throws BadArgument when a callback that it needs is null.
FileSystemPtr make_callback_files(const kithost_files& files);
std::shared_ptr<Storage> make_callback_storage(const kithost_storage& storage);

}  // namespace kithost::embed
