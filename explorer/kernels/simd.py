"""LANES float32 values as one Numba value, with arithmetic."""

import math
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.registry import cpu_target
from numba.extending import models, register_model

from explorer.kernels.compiling import cached
from explorer.kernels.emitting import INTEGERS, LANES, VECTOR, Emitter, constant, emitted, index

# For kernels written in lanes. They allocate nothing, so they go without Numba's reference counts, which cost an
# atomic operation a slice; and without fastmath, which would reorder them for the worse and could hide a NaN.
lane_kernel = cached(_nrt=False)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name=f"float32x{LANES}")


lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


emitted(lanes, operator.add)(lambda emit, x, y: emit.builder.fadd(x, y))
emitted(lanes, operator.sub)(lambda emit, x, y: emit.builder.fsub(x, y))
emitted(lanes, operator.mul)(lambda emit, x, y: emit.builder.fmul(x, y))
emitted(lanes, operator.truediv)(lambda emit, x, y: emit.builder.fdiv(x, y))


@emitted(lanes)
def load(emit: Emitter, matrix: Any, row: ir.Value) -> ir.Value:
    """A row of a matrix that is LANES wide."""
    return emit.load(matrix.data, emit.builder.mul(row, index(LANES)))


@emitted(lanes)
def load_from(emit: Emitter, values: Any, first: ir.Value) -> ir.Value:
    """values[first : first + LANES], which must all be there."""
    return emit.load(values.data, first)


@emitted()
def store(emit: Emitter, matrix: Any, row: ir.Value, value: ir.Value) -> None:
    emit.store(matrix.data, emit.builder.mul(row, index(LANES)), value)


@emitted(lanes)
def splat(emit: Emitter, number: ir.Value) -> ir.Value:
    """A float in every lane."""
    return emit.splat(emit.builder.fptrunc(number, VECTOR.element))


@emitted(lanes)
def maximum(emit: Emitter, x: ir.Value, y: ir.Value) -> ir.Value:
    """A NaN in x is kept."""
    return emit.builder.select(emit.builder.fcmp_ordered("<", x, y), y, x)


@emitted(lanes)
def where_positive(emit: Emitter, test: ir.Value, x: ir.Value, y: ir.Value) -> ir.Value:
    return emit.builder.select(emit.builder.fcmp_ordered(">", test, constant(0)), x, y)


@emitted(lanes)
def exp(emit: Emitter, x: ir.Value) -> ir.Value:
    """e^x for x <= 0, as 2^whole · 2^rest, to 4e-6. It stops at e^-30, so that no product of it is a slow denormal."""
    builder = emit.builder
    power = builder.fmul(maximum(emit, x, constant(-30)), constant(math.log2(math.e)))
    whole = emit.call(f"llvm.rint.v{LANES}f32", VECTOR, power)
    rest = builder.fsub(power, whole)
    square = builder.fmul(rest, rest)
    # Taylor's series, two terms at a time to shorten the chain of dependent steps.
    terms = [constant(math.log(2) ** n / math.factorial(n)) for n in range(6)]
    low, middle, high = (emit.multiply_add(terms[n + 1], rest, terms[n]) for n in (0, 2, 4))
    series = emit.multiply_add(emit.multiply_add(high, square, middle), square, low)
    exponent = builder.shl(builder.fptosi(whole, INTEGERS), ir.Constant(INTEGERS, [23] * LANES))
    return builder.bitcast(builder.add(builder.bitcast(series, INTEGERS), exponent), VECTOR)


@emitted(lanes)
def inverse_root(emit: Emitter, x: ir.Value) -> ir.Value:
    """1 / √x. Where the processor has a quick estimate, that: its four digits are plenty for the size of a step."""
    if "+avx" in cpu_target.target_context.codegen().magic_tuple()[2].split(","):
        return emit.call("llvm.x86.avx.rsqrt.ps.256", VECTOR, x)
    root = emit.call(f"llvm.sqrt.v{LANES}f32", VECTOR, x, fastmath=("fast",))
    return emit.builder.fdiv(constant(1), root, flags=("fast",))


def _reduction(name: str, *start: float) -> Any:
    @emitted(types.float64)
    def reduce(emit: Emitter, x: ir.Value) -> ir.Value:
        args = (*map(VECTOR.element, start), x)
        value = emit.call(f"llvm.vector.reduce.{name}.v{LANES}f32", VECTOR.element, *args, fastmath=("reassoc",))
        return emit.builder.fpext(value, ir.DoubleType())

    return reduce


lane_sum = _reduction("fadd", -0.0)
lane_product = _reduction("fmul", 1)
lane_maximum = _reduction("fmax")
