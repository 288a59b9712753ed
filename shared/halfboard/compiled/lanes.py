"""Thirty-two numbers that stay in the processor's vector registers, as numba's arrays do not."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 32

_INDEX, _NUMBER = ir.IntType(32), ir.FloatType()
_VECTOR = ir.VectorType(_NUMBER, LANES)
_ZEROS = ir.Constant(_VECTOR, [0.0] * LANES)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, _VECTOR)  # type: ignore[no-untyped-call]


_LANES = _Lanes()


def _operation(define: Any) -> Any:
    """`define` takes numba's context and the types, and returns a signature and an LLVM emitter."""
    return intrinsic(define)


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, LANES), order))


@_operation
def zeros(_: Any) -> Any:
    return _LANES(), lambda *_: _ZEROS


@_operation
def loaded(_: Any, matrix: Any, start: Any) -> Any:
    """Return the numbers from this place on, counted through the rows of a float32 matrix."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        data = context.make_array(matrix)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), _VECTOR.as_pointer())
        return builder.load(address, align=4)

    return _LANES(matrix, types.int64), emit


@_operation
def plus_times(_: Any, total: Any, vector: Any, factor: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        spread = _shuffled(
            builder, builder.insert_element(_ZEROS, arguments[2], _INDEX(0)), [0] * LANES
        )
        return builder.fadd(arguments[0], builder.fmul(arguments[1], spread))

    return _LANES(total, vector, types.float32), emit


@_operation
def rectified(_: Any, vector: Any) -> Any:
    """Return it with zeros for the negative numbers."""

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", arguments[0], _ZEROS), arguments[0], _ZEROS)

    return _LANES(vector), emit


@_operation
def lane(_: Any, vector: Any, index: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.extract_element(*arguments)

    return types.float32(vector, types.int64), emit


@_operation
def dot(_: Any, one: Any, other: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        terms, half = builder.fmul(*arguments), LANES
        while half := half // 2:
            upper = _shuffled(builder, terms, [(at + half) % LANES for at in range(LANES)])
            terms = builder.fadd(terms, upper)
        return builder.extract_element(terms, _INDEX(0))

    return types.float32(one, other), emit
