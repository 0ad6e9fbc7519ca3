// The runtime's byte codec, under the names that this library uses it by.
#pragma once

#include <es/shared/image.h>
#include <es/shared/text.h>

namespace es::sync::detail {

using es::detail::as_bytes;
using es::detail::as_text;
using es::detail::ByteReader;
using es::detail::ByteWriter;
using es::detail::Envelope;
using es::detail::Malformed;
using es::detail::printable;
using es::detail::StateImage;

} // namespace es::sync::detail
