"""Writing LLVM vector code from Python, for the inner loops that Numba cannot keep in registers.

A function here runs while a kernel compiles. Its Python loops become straight-line code, and nothing checks bounds.
Matrices are float32 in C order, a whole number of vectors wide; lists of rows are contiguous int32.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

LANES = 8  # one AVX register, or two of NEON
VECTOR = ir.VectorType(ir.FloatType(), LANES)
INTEGERS = ir.VectorType(cgutils.int32_t, LANES)
index = cgutils.intp_t


def constant(value: float) -> ir.Constant:
    return ir.Constant(VECTOR, [value] * LANES)


class Emitter:
    def __init__(self, builder: ir.IRBuilder) -> None:
        self.builder = builder

    def call(self, name: str, returns: ir.Type, *args: ir.Value, **flags: Any) -> ir.Value:
        kind = ir.FunctionType(returns, [arg.type for arg in args])
        return self.builder.call(cgutils.get_or_insert_function(self.builder.module, kind, name), args, **flags)

    def multiply_add(self, x: ir.Value, y: ir.Value, z: ir.Value) -> ir.Value:
        return self.call(f"llvm.fmuladd.v{LANES}f32", VECTOR, x, y, z)

    def shuffle(self, x: ir.Value, y: ir.Value, picks: Sequence[int]) -> ir.Value:
        return self.builder.shuffle_vector(x, y, ir.Constant(INTEGERS, list(picks)))

    def splat(self, scalar: ir.Value) -> ir.Value:
        first = self.builder.insert_element(constant(0), scalar, index(0))
        return self.shuffle(first, first, [0] * LANES)

    def width(self, matrix: Any) -> ir.Value:
        return self.builder.extract_value(matrix.shape, 1)

    def row(self, matrix: Any, number: ir.Value) -> ir.Value:
        """The address of matrix[number]."""
        return self.builder.gep(matrix.data, [self.builder.mul(self.builder.sext(number, index), self.width(matrix))])

    def listed_rows(self, matrix: Any, rows: Any, first: ir.Value, count: int) -> list[ir.Value]:
        """The addresses of matrix[rows[first : first + count]]."""
        places = (self.builder.gep(rows.data, [self.builder.add(first, index(i))]) for i in range(count))
        return [self.row(matrix, self.builder.load(place)) for place in places]

    def address(self, row: ir.Value, column: ir.Value, kind: ir.Type = VECTOR) -> ir.Value:
        return self.builder.bitcast(self.builder.gep(row, [column]), kind.as_pointer())

    def load(self, row: ir.Value, column: ir.Value, kind: ir.Type = VECTOR) -> ir.Value:
        return self.builder.load(self.address(row, column, kind), align=4)

    def store(self, row: ir.Value, column: ir.Value, value: ir.Value) -> None:
        self.builder.store(value, self.address(row, column), align=4)

    def add_to(self, row: ir.Value, column: ir.Value, value: ir.Value) -> None:
        self.store(row, column, self.builder.fadd(self.load(row, column), value))

    @contextmanager
    def loop(self, stop: ir.Value, step: int) -> Iterator[ir.Value]:
        """Counts from 0 and runs at least once. It is never unrolled, which would only add branches to short rows."""
        builder, module = self.builder, self.builder.module
        entry, body, done = builder.block, builder.append_basic_block(), builder.append_basic_block()
        builder.branch(body)
        builder.position_at_end(body)
        counter = builder.phi(index)
        counter.add_incoming(index(0), entry)
        yield counter
        following = builder.add(counter, index(step))
        counter.add_incoming(following, builder.block)
        again = builder.cbranch(builder.icmp_signed("<", following, stop), body, done)
        hint = module.add_metadata(["llvm.loop.unroll.disable"])
        hints = ir.MDValue(module, [], name=str(len(module.metadata)))
        hints.operands = (hints, hint)  # LLVM wants a loop's hints to start with themselves
        again.set_metadata("llvm.loop", hints)
        builder.position_at_end(done)

    def columns(self, matrix: Any) -> Any:
        return self.loop(self.width(matrix), LANES)

    def cases(self, count: ir.Value, most: int) -> Iterator[int]:
        """Branch on a count: what is emitted for each n from 1 to `most` runs when min(count, most) is n."""
        done, full = self.builder.append_basic_block(), self.builder.append_basic_block()
        switch = self.builder.switch(count, full)
        for n in range(1, most + 1):
            case = self.builder.append_basic_block() if n < most else full
            switch.add_case(index(n), case)
            self.builder.position_at_end(case)
            yield n
            self.builder.branch(done)
        self.builder.position_at_end(done)


def emitted(returns: Any = types.void, name: Any = None) -> Callable[[Callable[..., Any]], Any]:
    """Let kernels call `emit(emitter, *arguments)` without its first argument. Quicker to compile than an overload.

    `name` is an operator to define instead, for two arguments of the type returned.
    """

    def register(emit: Callable[..., Any]) -> Any:
        class Typing(AbstractTemplate):
            key = name or emit

            def generic(self, args: Any, _: Any) -> Any:
                return returns(*map(types.unliteral, args)) if not name or args == (returns, returns) else None

        def lower(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value) if isinstance(kind, types.Array) else value
                for kind, value in zip(signature.args, args, strict=True)
            ]
            return emit(Emitter(builder), *values)

        infer_global(Typing.key, types.Function(Typing))
        lower_builtin(Typing.key, *((returns, returns) if name else (types.VarArg(types.Any),)))(lower)
        return emit

    return register
