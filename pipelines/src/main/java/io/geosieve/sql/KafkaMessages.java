package io.geosieve.sql;

import io.geosieve.operator.track.RdfMessages;
import io.geosieve.operator.track.TrackCall;
import io.geosieve.plan.Output;
import io.geosieve.plan.TableFunction;
import io.geosieve.plan.TableFunctionBinder;
import io.geosieve.track.Rdf;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Adds to the rows of tracks what their Kafka messages need: the entity as the key, and with an RDF format the document. */
final class KafkaMessages {
    private KafkaMessages() {}

    static Output addTo(Output rows, Statement.CreateQuery create, Analysis analysis) {
        Options with = create.options();
        if (create.into() == null) {
            with.refuse("format", "is for the messages of INTO");
        }
        Rdf rdf = rdf(with);
        if (create.into() == null
                || !(rows.input().belowStateless() instanceof TableFunction function
                        && function.call() instanceof TrackCall tracks)) {
            if (rdf != null) {
                throw with.place("format").error("only SYNOPSIS and EVENTS can be written as RDF");
            }
            return rows;
        }
        Output keyed = rows.withCell(
                rows.input(),
                TableFunctionBinder.Bound.column(
                        function.relation(), "entity", tracks.key().type()));
        int relation = analysis.newRelation(with.place());
        return rdf == null
                ? keyed
                : keyed.withCell(
                        new TableFunction(
                                relation,
                                rows.input(),
                                new RdfMessages(
                                        function.relation(), rdf, tracks.plan().isSynopsis())),
                        RdfMessages.document(relation));
    }

    private static @Nullable Rdf rdf(Options with) {
        String format = with.choice("format", "json", "ntriples", "turtle");
        if (format.equals("json")) {
            with.refuse("base_iri", "needs the format ntriples or turtle");
            return null;
        }
        return with.read(
                "base_iri",
                Rdf.DEFAULT_BASE,
                base -> new Rdf(Rdf.Syntax.valueOf(format.toUpperCase(Locale.ROOT)), base));
    }
}
