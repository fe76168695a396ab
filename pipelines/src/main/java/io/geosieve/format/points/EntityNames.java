package io.geosieve.format.points;

import java.util.List;
import java.util.stream.Stream;

/** The names by which the column that tells objects apart is found, where the user names none. */
public enum EntityNames {
    USUAL,
    /** Those of the first release. A stream that it stored keeps them, since its queries would else follow other objects. */
    FIRST;

    private static final List<String> ENTITY = words("entity entityid");
    private static final List<String> FIRST_OBJECTS = words(
            "mmsi icao24 icao vid vehicleid vehicle aircraftid vesselid shipid taxiid deviceid trackid objectid unitid flightid");
    private static final List<String> OBJECTS = Stream.concat(
                    FIRST_OBJECTS.stream(),
                    words(
                            "imei deviceimei trackerid tracker plate licenseplate licenceplate numberplate platenumber plateno vin"
                                    + " vehicleno vehiclenumber vehicleref busid carid truckid trainid bikeid droneid assetid animalid")
                            .stream())
            .toList();

    /** Each may as well number the rows, or be an attribute of the object, so none wins over another. */
    private static final List<String> DOUBTFUL =
            words("id callsign registration imo hex device serial serialnumber tagid sensorid userid driverid");

    /** The candidates of the best kind that the columns have. */
    List<Integer> find(List<String> columns) {
        ColumnNames own = new ColumnNames(columns, true);
        Stream<List<Integer>> kinds = this == FIRST
                ? Stream.of(ENTITY, FIRST_OBJECTS, List.of("id")).map(own::whole)
                : Stream.of(own.whole(ENTITY), each(OBJECTS, own, withParents(columns)), each(DOUBTFUL, own));
        return kinds.filter(found -> !found.isEmpty()).findFirst().orElse(List.of());
    }

    /** So that the path vehicle.vehicle.id answers to vehicle_id. */
    private static ColumnNames withParents(List<String> columns) {
        return new ColumnNames(
                columns.stream()
                        .map(path -> path.replaceFirst("\\.(?=[^.]*$)", "_"))
                        .toList(),
                true);
    }

    /** Name by name, so that a path of one name does not hide a deeper path of another. */
    private static List<Integer> each(List<String> names, ColumnNames... indexes) {
        return names.stream()
                .flatMap(name -> Stream.of(indexes)
                        .map(index -> index.whole(List.of(name)))
                        .filter(found -> !found.isEmpty())
                        .limit(1))
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
    }

    private static List<String> words(String names) {
        return List.of(names.split(" "));
    }
}
