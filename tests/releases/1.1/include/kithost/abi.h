/* The Kithost ABI: the C interface between the host and a kit's library. This header includes all
 * of it. Read base.h first, for the conventions that every function follows, and then kit.h, for
 * what a kit must provide. Every interface is at major version 1. */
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
