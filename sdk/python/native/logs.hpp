#pragma once

#include <map>
#include <mutex>
#include <thread>

#include "documents/value.hpp"
#include "platform/log.hpp"

namespace kithost::python {

/// Keeps each record for the thread that caused it.
class LogQueue {
 public:
  void add(const LogRecord& record) {
    Value entry = Value::list({static_cast<int>(record.level), record.kit,
                               record.tick ? static_cast<std::int64_t>(*record.tick) : Value(),
                               record.message});
    const std::lock_guard lock(mutex_);
    records_[std::this_thread::get_id()].push_back(std::move(entry));
  }

  /// Makes the records of a thread that has worked for this one its own.
  void adopt(std::thread::id helper) {
    const std::lock_guard lock(mutex_);
    const auto theirs = records_.extract(helper);
    if (!theirs) return;
    for (Value& entry : theirs.mapped().items())
      records_[std::this_thread::get_id()].push_back(std::move(entry));
  }

  Value take() {
    const std::lock_guard lock(mutex_);
    auto mine = records_.extract(std::this_thread::get_id());
    return mine ? std::move(mine.mapped()) : Value::list();
  }

 private:
  std::mutex mutex_;
  std::map<std::thread::id, Value> records_;
};

}  // namespace kithost::python
