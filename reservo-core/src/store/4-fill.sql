-- What format 4 adds, worked out for the rows of format 3. Both databases run this after their own step.
UPDATE bookings SET changed_at = COALESCE((SELECT MAX(at) FROM events WHERE booking = bookings.id), booked_at);

UPDATE bookings
SET occurrence = COALESCE((SELECT MIN(starts) FROM events WHERE booking = bookings.id AND action = 'booked'), starts)
WHERE series IS NOT NULL;

-- A series' pattern was not kept, so it is read off the days that it booked. Up to five days in a row fit two patterns.
INSERT INTO series (id, repeats, room_key, minutes)
WITH spans AS (
    SELECT b.series AS id, MIN(b.occurrence) AS first_start, MAX(e.id) AS last_made
    FROM bookings b JOIN events e ON e.booking = b.id AND e.action = 'booked'
    WHERE b.series IS NOT NULL
    GROUP BY b.series
), days AS (
    SELECT s.id, (b.occurrence - s.first_start + 43200) / 86400 AS number
    FROM spans s JOIN bookings b ON b.series = s.id
), patterns AS (
    SELECT id, CASE
        WHEN COUNT(DISTINCT number % 7) = 1 THEN 'weekly'
        WHEN COUNT(DISTINCT number % 7) > 5 THEN 'daily'
        WHEN COUNT(DISTINCT number) <= MAX(number) THEN 'weekdays'
    END AS repeats
    FROM days
    GROUP BY id
), rooms AS (
    SELECT room, MIN(room_key) AS room_key FROM bookings GROUP BY room
)
SELECT s.id, p.repeats, COALESCE(r.room_key, lower(e.room)), (e.ends - e.starts) / 60
FROM spans s
JOIN patterns p ON p.id = s.id
JOIN events e ON e.id = s.last_made
LEFT JOIN rooms r ON r.room = e.room;
