#include "runtime/interfaces/import_interface.hpp"

#include "manifest/strings.hpp"
#include "project/imports.hpp"
#include "runtime/interfaces/boundary.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

ImportQueue& import_queue_of(const Context& context) {
  if (context.runtime->imports == nullptr)
    misuse("this is for an importer, not for a kit's library");
  return *context.runtime->imports;
}

}  // namespace

kh_status next_import(kh_context* raw, kh_str* kind, kh_str* id, kh_value* source) noexcept {
  return guarded(raw, permit::compile, "next_import", [&](Context& context) -> kh_status {
    ImportQueue& queue = import_queue_of(context);
    queue.current = nullptr;
    if (queue.next == queue.jobs.size()) return KH_ABSENT;
    ImportJob& job = *queue.jobs[queue.next];
    need(kind) = to_str(job.kind->name);
    need(id) = to_str(job.id);
    // A copy, since the importer may still hold this when its result has taken the place.
    need(source) = lend(context.runtime->arena.keep(*job.document));
    queue.current = &job;
    ++queue.next;
    return KH_OK;
  });
}

kh_status finish_import(kh_context* raw, const kh_value* document) noexcept {
  return guarded(raw, permit::compile, "finish_import", [&](Context& context) {
    ImportQueue& queue = import_queue_of(context);
    if (queue.current == nullptr) misuse("no document is waiting; call `next_import` first");
    Value result = located_copy(need(document), context.runtime->names);
    if (result.find(file_key) != nullptr) misuse("an imported document cannot have a `file`");
    ImportJob& job = *std::exchange(queue.current, nullptr);
    if (!result.location.file) result.location = job.document->location;
    *job.document = std::move(result);
    job.is_done = true;
  });
}

}  // namespace kithost
