package io.geosieve.plan;

import io.geosieve.data.Column;
import io.geosieve.expr.Expr;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The root of a plan: the rows as their receiver gets them.
 *
 * @param cells one for each column. Any further ones are for the receiver alone, such as the tag of a shared plan's row.
 * @param keyColumns the columns that tell a row's window and group
 */
public record Output(PlanNode input, List<Column> columns, List<Expr.Input> cells, List<Integer> keyColumns)
        implements PlanNode {
    /** The rows of a node that another reads whole. */
    public static Output of(PlanNode input, List<Expr.Input> cells) {
        return new Output(input, List.of(), cells, List.of());
    }

    public Output withCell(PlanNode other, Expr.Input extra) {
        return new Output(
                other, columns, Stream.concat(cells.stream(), Stream.of(extra)).toList(), keyColumns);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Output(inputs.get(0), columns, cells, keyColumns);
    }

    @Override
    public List<Expr> expressions() {
        return List.copyOf(cells);
    }

    @Override
    public String describe() {
        return "emit " + columns.stream().map(Column::name).collect(Collectors.joining(", "));
    }
}
