package io.geosieve.plan;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.expr.Source;
import java.util.List;

/** The records of a stream: a file, a history, a topic or what clients push. */
public record Scan(int relation, String name, ScanSource source, List<Expr.Input> columns) implements PlanNode {
    public Scan with(ScanSource other) {
        return new Scan(relation, name, other, columns);
    }

    /** The column of a role or of the reader's own, such as the time or a sampled record's weight. */
    public Expr.Input column(Source kind, ValueType type) {
        return Expr.Input.of(relation, kind, type);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return this;
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return new Scan(relation, name, source.reading(needed), needed);
    }

    @Override
    public boolean ends() {
        return source.ends();
    }

    @Override
    public String describe() {
        List<String> read = columns.stream()
                .filter(column -> column.source().compareTo(Source.TIME) <= 0 && column.source() != Source.EARLIER)
                .map(ExprText::of)
                .distinct()
                .toList();
        return "read " + name + " (" + source.describe() + "): "
                + (read.isEmpty() ? "no column" : String.join(", ", read));
    }
}
