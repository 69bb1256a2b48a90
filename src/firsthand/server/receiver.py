"""OTLP/HTTP for traces: https://opentelemetry.io/docs/specs/otlp/#otlphttp."""

import re
from collections import Counter
from collections.abc import Callable

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from msgspec import Raw, Struct
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse
from starlette.concurrency import run_in_threadpool

from firsthand.errors import InputError
from firsthand.readers import spans
from firsthand.server.judging import freeze
from firsthand.server.metrics import Metrics
from firsthand.server.replies import JSON, PROTOBUF, documented, in_kind, media_type
from firsthand.server.store import MAX_TRACE_BYTES, Store

_Decode = Callable[[bytes], list[spans.Span]]

# An id of all zeros is invalid too.
_TRACE_ID = re.compile(r"(?!0+$)[0-9a-f]{32}")
_SPAN_ID = re.compile(r"(?!0+$)[0-9a-f]{16}")
_BAD_ID = "have no valid trace id or span id"
_TOO_LARGE = f"belong to a trace that is over {MAX_TRACE_BYTES // 2**20} MiB"

_BODY = {
    "description": "An ExportTraceServiceRequest, gzipped or not.",
    "required": True,
    "content": {
        JSON: {
            "schema": {
                "type": "object",
                "properties": {"resourceSpans": {"type": "array", "items": {"type": "object"}}},
            }
        },
        PROTOBUF: {"schema": {"type": "string", "format": "binary"}},
    },
}


class _Span(Struct):
    attributes: list[Raw] | None = None


class _Scope(Struct):
    spans: list[_Span] | None = None


class _Resource(Struct, rename="camel"):
    scope_spans: list[_Scope] | None = None


class _Request(Struct, rename="camel"):
    resource_spans: list[_Resource] | None = None


def _decode_json(body: bytes) -> list[spans.Span]:
    """The readers pass over what is misshapen, but here that would acknowledge a lost span."""
    received = spans.decode_json(body)
    try:
        msgspec.json.decode(body, type=_Request)
    except msgspec.ValidationError as error:
        raise InputError(f"not an OTLP request: {error}") from error
    except msgspec.DecodeError:
        pass  # Such as half a surrogate pair, which the readers have mended.
    return received


_DECODERS: dict[str, _Decode] = {PROTOBUF: spans.decode_protobuf, JSON: _decode_json}


def receiver(store: Store, metrics: Metrics) -> APIRouter:
    """The route to which exporters send."""
    router = APIRouter(tags=["receiver"])

    def take(decode: _Decode, body: bytes) -> ExportTraceServiceResponse:
        received = decode(body)
        valid = [
            s for s in received if _TRACE_ID.fullmatch(s.trace_id) and _SPAN_ID.fullmatch(s.id)
        ]
        new, full = store.add({(span.trace_id, span.id): freeze(span) for span in valid})
        rejected = Counter(_TOO_LARGE for span in valid if span.trace_id in full)
        rejected += Counter({_BAD_ID: len(received) - len(valid)})
        metrics.spans.labels("stored").inc(new)
        metrics.spans.labels("rejected").inc(rejected.total())
        metrics.spans.labels("duplicate").inc(len(received) - new - rejected.total())
        reply = ExportTraceServiceResponse()
        if rejected:
            reply.partial_success.rejected_spans = rejected.total()
            reasons = (f"{count} of the spans {why}" for why, count in rejected.items())
            reply.partial_success.error_message = "; ".join(reasons)
        return reply

    @router.post(
        "/v1/traces",
        openapi_extra={"requestBody": _BODY},
        response_description="An ExportTraceServiceResponse, encoded as the request was.",
        responses={200: {"content": {PROTOBUF: {}}}} | documented(400, 408, 413, 415, 429),
    )
    async def export_traces(request: Request) -> Response:
        """Store spans before replying. They may come late, twice or in any order."""
        if (decode := _DECODERS.get(media_type(request.headers))) is None:
            raise HTTPException(415, f"the content type must be {PROTOBUF} or {JSON}")
        return in_kind(request.headers, await run_in_threadpool(take, decode, await request.body()))

    return router
