package io.geosieve.format.regions;

import io.geosieve.error.UsageException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the property that names the regions, and gives each feature its id. */
final class RegionIds {
    static final List<String> USUAL_PROPERTIES = List.of("name", "id");
    private static final int NONE = -1;

    private final List<String> wanted;
    private final boolean chosenByUser;

    RegionIds(@Nullable String property) {
        chosenByUser = property != null;
        wanted = property == null ? USUAL_PROPERTIES : List.of(property);
    }

    /** The values that may become the id. The id that GeoJSON and KML keep outside the properties comes last. */
    List<@Nullable String> candidates(Attributes attributes, @Nullable String ownId) {
        List<@Nullable String> candidates = new ArrayList<>(wanted.size() + 1);
        wanted.forEach(property -> candidates.add(attributes.get(property)));
        candidates.add(wanted.get(wanted.size() - 1).equalsIgnoreCase("id") ? ownId : null);
        return candidates;
    }

    /** The id of each draft. One without an id is a region of its own, named by its position. */
    List<String> assign(List<Draft> drafts, PropertyNames properties, Notes notes) {
        int chosen = choose(drafts, properties);
        Set<String> taken = new HashSet<>();
        Set<String> shared = new LinkedHashSet<>();
        for (Draft draft : drafts) {
            String id = chosen == NONE ? null : draft.ids().get(chosen);
            if (id != null && !taken.add(id)) {
                shared.add(id);
            }
        }
        if (!chosenByUser && !shared.isEmpty()) {
            notes.add("features with the same " + (chosen == 0 ? "name" : "id") + ", such as "
                    + BadRegions.quote(shared.iterator().next())
                    + ", are one region. To name the regions by another property, add --region-id.");
        }
        List<String> ids = new ArrayList<>(drafts.size());
        for (Draft draft : drafts) {
            String id = chosen == NONE ? null : draft.ids().get(chosen);
            if (id == null) {
                id = byPosition(ids.size() + 1, taken);
                if (draft.shape().vertices() > 0) {
                    notes.add(Notes.Kind.NO_ID, BadRegions.quote(id));
                }
            }
            ids.add(id);
        }
        return ids;
    }

    private int choose(List<Draft> drafts, PropertyNames properties) {
        for (int candidate = 0; candidate <= wanted.size(); candidate++) {
            for (Draft draft : drafts) {
                if (draft.ids().get(candidate) != null && draft.shape().vertices() > 0) {
                    return candidate;
                }
            }
        }
        if (chosenByUser) {
            throw properties.unusable(wanted.get(0), "--region-id");
        }
        if (properties.anyHasValue()) {
            throw new UsageException("no region has a value for \"name\" or \"id\". " + properties.listing()
                    + " Choose one with --region-id.");
        }
        return NONE;
    }

    static String byPosition(int position, Set<String> taken) {
        String id = "feature " + position;
        for (int copy = 2; taken.contains(id); copy++) {
            id = "feature " + position + " (" + copy + ")";
        }
        return id;
    }
}
