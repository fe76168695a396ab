package io.geosieve.operator.track;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.Extension;
import io.geosieve.operator.FunctionOperators;
import io.geosieve.operator.Operator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.plan.FunctionCall;
import io.geosieve.plan.TableFunction;
import io.geosieve.plan.TableFunctionBinder;
import io.geosieve.track.Link;
import io.geosieve.track.Rdf;
import io.geosieve.track.RdfText;
import io.geosieve.track.TrackLayer;
import io.geosieve.track.TrackNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds to the rows of tracks the document of each node, with those of its events that have a row. It stands in the node's
 * first row, and is NULL in the others.
 *
 * @param tracks the relation of the tracks
 */
public record RdfMessages(int tracks, Rdf rdf, boolean synopsis) implements FunctionCall, FunctionOperators {
    public static Expr.Input document(int relation) {
        return TableFunctionBinder.Bound.column(relation, "rdf", ValueType.TEXT);
    }

    @Override
    public List<Expr> arguments() {
        return List.of(TrackCall.node(tracks), TrackCall.link(tracks));
    }

    @Override
    public @Nullable Expr key() {
        return null;
    }

    @Override
    public String describe() {
        return "write nodes as RDF";
    }

    @Override
    public Operator newOperator(TableFunction node, ColumnSource input, OperatorContext context) {
        Evaluators origins = input.values(arguments());
        RdfText text = new RdfText(rdf);
        Series out = new Series();
        return new Extension(node.relation(), input, context) {
            @Override
            protected Evaluator added(Expr.Input column) {
                return rows -> write(
                        origins.evaluate(rows),
                        rows,
                        text,
                        context.data().of(tracks, TrackLayer.class),
                        out.reserve(rows));
            }
        };
    }

    private Series write(Series[] origins, int rows, RdfText text, TrackLayer atlas, Series out) {
        for (int from = 0, to; from < rows; from = to) {
            TrackNode node = (TrackNode) origins[0].object(from);
            Set<Link> links = new LinkedHashSet<>();
            for (to = from; to < rows && origins[0].object(to).equals(node); to++) {
                out.setNull(to);
                links.addAll(synopsis ? node.links() : List.of(node.links().get((int) origins[1].integer(to))));
            }
            out.setText(
                    from,
                    text.message(
                            new TrackNode(node.entity(), node.fix(), node.labels(), List.copyOf(links)),
                            atlas.borders()));
        }
        return out;
    }
}
