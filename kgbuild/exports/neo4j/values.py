"""Neo4j's property values as JSON values, and back, with nothing lost. Most are JSON already."""

from datetime import UTC
from typing import Any

import pytz
from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time
from neo4j.vector import Vector

_WGS84_IDS = (4326, 4979)


def encoded(value: Any) -> Any:
    """No property is a map, so a dict can name another type."""
    if isinstance(value, list):
        return list(map(encoded, value))
    if isinstance(value, DateTime):
        return {"datetime": value.iso_format(), "zone": getattr(value.tzinfo, "zone", None)}
    if isinstance(value, Date):
        return {"date": value.iso_format()}
    if isinstance(value, Time):
        return {"time": value.iso_format()}
    if isinstance(value, Duration):
        return {"duration": {unit: getattr(value, unit) for unit in ("months", "days", "seconds", "nanoseconds")}}
    if isinstance(value, Point):
        return {"point": list(value), "srid": value.srid}
    if isinstance(value, bytes | bytearray):
        return {"bytes": value.hex()}
    if isinstance(value, Vector):
        return {"vector": value.raw().hex(), "dtype": value.dtype.value}
    return value


def decoded(value: Any) -> Any:
    match value:
        case list():
            return list(map(decoded, value))
        case {"datetime": text, "zone": "UTC"}:
            # The driver reads a plain Z as this zone, which Cypher does not hold equal to it.
            return DateTime.from_iso_format(text).replace(tzinfo=UTC)
        case {"datetime": text, "zone": zone}:
            moment = DateTime.from_iso_format(text)
            return moment.as_timezone(UTC).as_timezone(pytz.timezone(zone)) if zone else moment
        case {"date": text}:
            return Date.from_iso_format(text)
        case {"time": text}:
            return Time.from_iso_format(text)
        case {"duration": units}:
            return Duration(**units)
        case {"point": coordinates, "srid": srid}:
            return (WGS84Point if srid in _WGS84_IDS else CartesianPoint)(coordinates)
        case {"bytes": digits}:
            return bytes.fromhex(digits)
        case {"vector": digits, "dtype": dtype}:
            return Vector(bytes.fromhex(digits), dtype)
    return value
