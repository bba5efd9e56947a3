/* The whole Kithost ABI. Start with base.h and kit.h. Every interface is at major version 1. */
#ifndef KITHOST_ABI_H
#define KITHOST_ABI_H

#include <kithost/abi/base.h>
#include <kithost/abi/calls.h>
#include <kithost/abi/components.h>
#include <kithost/abi/content.h>
#include <kithost/abi/entities.h>
#include <kithost/abi/errors.h>
#include <kithost/abi/events.h>
#include <kithost/abi/files.h>
#include <kithost/abi/hooks.h>
#include <kithost/abi/kit.h>
#include <kithost/abi/loop.h>
#include <kithost/abi/names.h>
#include <kithost/abi/paths.h>
#include <kithost/abi/plugins.h>
#include <kithost/abi/queries.h>
#include <kithost/abi/random.h>
#include <kithost/abi/reflection.h>
#include <kithost/abi/saves.h>
#include <kithost/abi/scenes.h>
#include <kithost/abi/settings.h>
#include <kithost/abi/timers.h>
#include <kithost/abi/values.h>

#endif
