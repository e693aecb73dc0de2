"""Write a SymPy expression in the workbook's formula syntax, so that only text is sent."""

from typing import Any

from sympy.printing.str import StrPrinter


class _Printer(StrPrinter):  # type: ignore[misc]
    def _print_Exp1(self, _: Any) -> str:
        return "exp(1)"

    def _print_ImaginaryUnit(self, _: Any) -> str:
        return "sqrt(-1)"

    def _print_Abs(self, expression: Any) -> str:
        return f"abs({self._print(expression.args[0])})"

    def _print_Sum(self, expression: Any) -> str:
        return self._nested("sum", expression.function, expression.limits)

    def _print_Product(self, expression: Any) -> str:
        return self._nested("prod", expression.function, expression.limits)

    def _print_Derivative(self, expression: Any) -> str:
        return self._nested("diff", expression.expr, expression.variable_count)

    def _nested(self, name: str, body: Any, layers: Any) -> str:
        text: str = self._print(body)
        for layer in layers:
            text = f"{name}({text}, {', '.join(map(self._print, layer))})"
        return text


def sympy_text(expression: Any) -> str:
    return str(_Printer({"full_prec": False}).doprint(expression))
