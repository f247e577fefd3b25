"""Eight float32 lanes as a Numba value, with arithmetic. LLVM lowers them to one AVX register or two of NEON.

Loads and stores take a C-ordered float32 matrix whose width is a multiple of LANES, and check no bounds.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8
VECTOR = ir.VectorType(ir.FloatType(), LANES)
_I32 = ir.IntType(32)
_INTEGERS = ir.VectorType(_I32, LANES)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name=f"float32x{LANES}")


lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


def constant(value: float) -> ir.Constant:
    return ir.Constant(VECTOR, [value] * LANES)


def _call(builder: ir.IRBuilder, name: str, returns: ir.Type, *args: ir.Value, **flags: Any) -> ir.Value:
    kind = ir.FunctionType(returns, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args, **flags)


def emit_multiply_add(builder: ir.IRBuilder, x: ir.Value, y: ir.Value, z: ir.Value) -> ir.Value:
    return _call(builder, f"llvm.fmuladd.v{LANES}f32", VECTOR, x, y, z)


def emit_shuffle(builder: ir.IRBuilder, x: ir.Value, y: ir.Value, picks: Sequence[int]) -> ir.Value:
    return builder.shuffle_vector(x, y, ir.Constant(_INTEGERS, list(picks)))


def emit_splat(builder: ir.IRBuilder, scalar: ir.Value) -> ir.Value:
    first = builder.insert_element(constant(0), scalar, _I32(0))
    return emit_shuffle(builder, first, first, [0] * LANES)


def emit_address(builder: ir.IRBuilder, matrix: Any, row: ir.Value, column: ir.Value) -> ir.Value:
    offset = builder.add(builder.mul(row, builder.extract_value(matrix.shape, 1)), column)
    return builder.bitcast(builder.gep(matrix.data, [offset]), VECTOR.as_pointer())


def _element(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
    return emit_address(builder, context.make_array(signature.args[0])(context, builder, args[0]), args[1], args[2])


@intrinsic
def load(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        return builder.load(_element(context, builder, signature, args), align=4)

    return lanes(matrix, types.intp, types.intp), emit


@intrinsic
def store(_: Any, matrix: Any, row: Any, column: Any, value: Any) -> Any:
    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        builder.store(args[3], _element(context, builder, signature, args), align=4)

    return types.void(matrix, types.intp, types.intp, lanes), emit


@intrinsic
def prefetch(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        address = builder.bitcast(_element(context, builder, signature, args), cgutils.voidptr_t)
        for_writing, nearest_cache, data = _I32(1), _I32(3), _I32(1)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_writing, nearest_cache, data)

    return types.void(matrix, types.intp, types.intp), emit


def _operation(signature: Any, emit: Callable[..., ir.Value], function: Any = None) -> Any:
    """Let kernels call `function`, or a new one, as `emit(builder, *arguments)`. Quicker to compile than overloads."""
    function = function or (lambda: None)

    def one(x: Any) -> Any:
        return signature if (x == lanes) == (signature.args[0] == lanes) else None

    def two(x: Any, y: Any) -> Any:
        return signature if x == y == lanes else None

    def three(x: Any, y: Any, z: Any) -> Any:
        return signature if x == y == z == lanes else None

    type_callable(function)(lambda _: (one, two, three)[len(signature.args) - 1])
    lower_builtin(function, *signature.args)(lambda _, builder, __, args: emit(builder, *args))
    return function


def _emit_maximum(builder: ir.IRBuilder, x: ir.Value, y: ir.Value) -> ir.Value:
    return builder.select(builder.fcmp_ordered("<", x, y), y, x)


def _emit_where_positive(builder: ir.IRBuilder, test: ir.Value, x: ir.Value, y: ir.Value) -> ir.Value:
    return builder.select(builder.fcmp_ordered(">", test, constant(0)), x, y)


def _emit_exp(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
    """e^x for x <= 0 as 2^whole · 2^rest, to 4e-6. It stops at e^-30, so that no product of it is a slow denormal."""
    power = builder.fmul(_emit_maximum(builder, x, constant(-30)), constant(math.log2(math.e)))
    whole = _call(builder, f"llvm.rint.v{LANES}f32", VECTOR, power)
    rest = builder.fsub(power, whole)
    *lower, series = (constant(math.log(2) ** n / math.factorial(n)) for n in range(6))
    for coefficient in reversed(lower):
        series = emit_multiply_add(builder, series, rest, coefficient)
    exponent = builder.shl(builder.fptosi(whole, _INTEGERS), ir.Constant(_INTEGERS, [23] * LANES))
    return builder.bitcast(builder.add(builder.bitcast(series, _INTEGERS), exponent), VECTOR)


def _reduction(name: str, *start: float) -> Any:
    def emit(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
        args = (*map(ir.FloatType(), start), x)
        return _call(builder, f"llvm.vector.reduce.{name}.v{LANES}f32", ir.FloatType(), *args, fastmath=("fast",))

    return _operation(types.float32(lanes), emit)


_operation(lanes(lanes, lanes), ir.IRBuilder.fadd, operator.add)
_operation(lanes(lanes, lanes), ir.IRBuilder.fsub, operator.sub)
_operation(lanes(lanes, lanes), ir.IRBuilder.fmul, operator.mul)
_operation(lanes(lanes, lanes), ir.IRBuilder.fdiv, operator.truediv)
splat = _operation(lanes(types.float32), emit_splat)
maximum = _operation(lanes(lanes, lanes), _emit_maximum)
where_positive = _operation(lanes(lanes, lanes, lanes), _emit_where_positive)
exp = _operation(lanes(lanes), _emit_exp)
lane_sum = _reduction("fadd", 0)
lane_product = _reduction("fmul", 1)
lane_maximum = _reduction("fmax")
