--
-- PostgreSQL database dump
--

\restrict U7HJKu4lAxnmG8ZsRclLp8UKSEkZv5Cwi6VXHgA78ceYY6Zws7cy6CuMqUyYFLa

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: answers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.answers (
    puzzle_id text NOT NULL,
    cid text NOT NULL,
    answer_key text NOT NULL
);


--
-- Name: authors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.authors (
    did text NOT NULL,
    account character varying(32) NOT NULL,
    reconciled_rev text
);


--
-- Name: deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deliveries (
    puzzle_id text NOT NULL,
    output text NOT NULL,
    wanted text,
    held text,
    priority integer,
    publish_at timestamp with time zone NOT NULL,
    wanted_since timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    retry_at timestamp with time zone,
    refused boolean NOT NULL,
    error text
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    id bigint NOT NULL,
    puzzle_id text NOT NULL,
    number integer NOT NULL,
    at timestamp with time zone NOT NULL,
    name text NOT NULL,
    detail json NOT NULL
);


--
-- Name: events_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: events_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.events_id_seq OWNED BY public.events.id;


--
-- Name: inbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.inbox (
    author text NOT NULL,
    rkey text NOT NULL,
    rev text NOT NULL,
    forced boolean NOT NULL,
    filings integer NOT NULL,
    attempts integer NOT NULL,
    retry_at timestamp with time zone,
    error text
);


--
-- Name: notes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.notes (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: puzzles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.puzzles (
    id text NOT NULL,
    uri text NOT NULL,
    author text NOT NULL,
    rev text NOT NULL,
    first_seen_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    latest_cid text,
    published_cid text,
    retracted boolean NOT NULL,
    edition text,
    state character varying(32) NOT NULL,
    reason text,
    standing character varying(32) NOT NULL,
    listed_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    confirmed_at timestamp with time zone,
    unconfirmed_since timestamp with time zone,
    event_count integer NOT NULL
);


--
-- Name: revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revisions (
    puzzle_id text NOT NULL,
    cid text NOT NULL,
    rules text NOT NULL,
    kid text,
    publish_at timestamp with time zone,
    valid boolean NOT NULL,
    edition text,
    size integer NOT NULL,
    kind text,
    title text,
    problems json NOT NULL,
    public_form text,
    clue_memory text,
    record bytea
);


--
-- Name: sealing_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sealing_keys (
    kid text NOT NULL
);


--
-- Name: events id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events ALTER COLUMN id SET DEFAULT nextval('public.events_id_seq'::regclass);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0001
\.


--
-- Data for Name: answers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.answers (puzzle_id, cid, answer_key) FROM stdin;
ae5f1dbd1d451382b08767c734674742	bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74	{"version":1,"clues":[{"id":"lima","answer":"Lima"}],"openClues":true}
d17424c5ede767891203ef5d14d219c4	bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq	{"version":1,"clues":[{"id":"id0","answer":"Lima"}],"openClues":true}
730cc6f62b60d3595a56697ea8ebf046	bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae	{"version":1,"clues":[{"id":"Across:1","answer":"1+2=3"}],"finalAnswers":["-40"],"board":{"type":"letters","rows":[["1","+","2","=","3"]]}}
15aea9497aefc3a984088840dcca30ff	bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym	{"version":1,"clues":[{"id":"Across:1","answer":"CAT"},{"id":"Across:3","answer":"WOE"},{"id":"Down:1","answer":"COW"},{"id":"Down:2","answer":"TOE"}],"board":{"type":"letters","rows":[["C","A","T"],["O",[],"O"],["W","O","E"]]}}
c2a4dfe2514a001649af9af242c1b540	bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny	{"version":1,"board":{"type":"runs","rows":[[[1,"#"]],[[1,"#"]]],"columns":[[[1,"#"]],[[1,"#"]],[]],"omitted":[]}}
34b03fe01f6a335cba5d852e22b96c38	bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y	{"version":1,"clues":[{"id":"Across:1","answer":"AÑO"},{"id":"Across:2","answer":"EÑE"}],"board":{"type":"letters","rows":[["A","Ñ","O"],[[],[],[]],["E","Ñ","E"]]}}
d0e96e1a2848446453c93137b3a4ef49	bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24	{"version":1,"clues":[{"id":"Across:1","answer":"CAT"},{"id":"Across:2","answer":"DOG"}],"board":{"type":"letters","rows":[["C","A","T"],[[],[],[]],["D","O","G"]]}}
eb7350baead80c408dea9fa2cdabb056	bafyreic7uinv5zhq3vlmswutuqsmecsyy7ymvyzrc5zvxgvqxvvq3o7sgy	{"version":1,"clues":[{"id":"lima","answer":"Lima"}],"openClues":true}
\.


--
-- Data for Name: authors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.authors (did, account, reconciled_rev) FROM stdin;
did:plc:5dppoupusfow2d6y52r4ed4i	active	3n5sjtuap722o
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (puzzle_id, output, wanted, held, priority, publish_at, wanted_since, changed_at, attempts, retry_at, refused, error) FROM stdin;
ae5f1dbd1d451382b08767c734674742	directory	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:37.830837+00	2026-12-29 11:18:37.890741+00	0	\N	f	\N
d0e96e1a2848446453c93137b3a4ef49	directory	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:40.392656+00	2026-12-29 11:18:40.431939+00	0	\N	f	\N
ae5f1dbd1d451382b08767c734674742	pds	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:37.830837+00	2026-12-29 11:18:37.93+00	0	\N	f	\N
d17424c5ede767891203ef5d14d219c4	directory	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:38.892666+00	2026-12-29 11:18:38.930368+00	0	\N	f	\N
d0e96e1a2848446453c93137b3a4ef49	pds	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:40.392656+00	2026-12-29 11:18:40.463067+00	0	\N	f	\N
d17424c5ede767891203ef5d14d219c4	pds	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:38.892666+00	2026-12-29 11:18:39.012971+00	0	\N	f	\N
730cc6f62b60d3595a56697ea8ebf046	directory	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:39.164688+00	2026-12-29 11:18:39.198038+00	0	\N	f	\N
730cc6f62b60d3595a56697ea8ebf046	pds	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:39.164688+00	2026-12-29 11:18:39.256013+00	0	\N	f	\N
15aea9497aefc3a984088840dcca30ff	directory	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:39.454857+00	2026-12-29 11:18:39.497623+00	0	\N	f	\N
15aea9497aefc3a984088840dcca30ff	pds	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:39.454857+00	2026-12-29 11:18:39.550445+00	0	\N	f	\N
c2a4dfe2514a001649af9af242c1b540	directory	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:39.911432+00	2026-12-29 11:18:39.94036+00	0	\N	f	\N
c2a4dfe2514a001649af9af242c1b540	pds	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:39.911432+00	2026-12-29 11:18:39.986776+00	0	\N	f	\N
34b03fe01f6a335cba5d852e22b96c38	directory	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:40.177113+00	2026-12-29 11:18:40.217698+00	0	\N	f	\N
34b03fe01f6a335cba5d852e22b96c38	pds	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:40.177113+00	2026-12-29 11:18:40.281008+00	0	\N	f	\N
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (id, puzzle_id, number, at, name, detail) FROM stdin;
1	ae5f1dbd1d451382b08767c734674742	1	2026-12-29 11:18:37.830837+00	puzzle.published	{"cid": "bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74", "problems": ["answer-given-away", "record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
2	d17424c5ede767891203ef5d14d219c4	1	2026-12-29 11:18:38.892666+00	puzzle.published	{"cid": "bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq", "problems": ["answer-given-away", "markup-removed", "record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
3	730cc6f62b60d3595a56697ea8ebf046	1	2026-12-29 11:18:39.164688+00	puzzle.published	{"cid": "bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
4	15aea9497aefc3a984088840dcca30ff	1	2026-12-29 11:18:39.454857+00	puzzle.published	{"cid": "bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym", "problems": ["record-unsealed", "unknown-field"], "publish_at": "2020-03-05T03:00:00.000Z"}
5	c2a4dfe2514a001649af9af242c1b540	1	2026-12-29 11:18:39.911432+00	puzzle.published	{"cid": "bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
6	34b03fe01f6a335cba5d852e22b96c38	1	2026-12-29 11:18:40.177113+00	puzzle.published	{"cid": "bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
7	d0e96e1a2848446453c93137b3a4ef49	1	2026-12-29 11:18:40.392656+00	puzzle.published	{"cid": "bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
8	4064a4068d8a924e3a864233b6c09203	1	2026-12-29 11:18:40.68177+00	puzzle.rejected	{"cid": "bafyreihcbq3bg3gunazxowx6b6kyap3cky6qp76qdld5jng7rgwkqvrgki", "problems": ["record-unsealed", "unsupported-kind"], "publish_at": "2020-03-05T03:00:00.000Z"}
9	fbf435020f0030f7186be57ca24a7503	1	2026-12-29 11:18:40.825939+00	puzzle.rejected	{"cid": "bafyreifvxf53rvdeh3oezpby7fwkd6ynwic5l4ud2o5t7t3kuxubexoj5e", "problems": ["record-unsealed", "unfilled-cell"], "publish_at": "2020-03-05T03:00:00.000Z"}
10	eb7350baead80c408dea9fa2cdabb056	1	2026-12-29 11:18:40.957184+00	puzzle.scheduled	{"cid": "bafyreic7uinv5zhq3vlmswutuqsmecsyy7ymvyzrc5zvxgvqxvvq3o7sgy", "problems": ["answer-given-away", "record-unsealed"], "publish_at": "2027-01-05T11:18:32.000Z"}
\.


--
-- Data for Name: inbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.inbox (author, rkey, rev, forced, filings, attempts, retry_at, error) FROM stdin;
\.


--
-- Data for Name: notes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.notes (name, value) FROM stdin;
policy	61c5215da4aff3042b20814d32411f46
login	{"did":"did:plc:eoncdlamubzxu7qvluvxxtmp","accessJwt":"eyJ0eXAiOiJhdCtqd3QiLCJhbGciOiJIUzI1NiJ9.eyJzY29wZSI6ImNvbS5hdHByb3RvLmFjY2VzcyIsImF1ZCI6ImRpZDp3ZWI6bG9jYWxob3N0Iiwic3ViIjoiZGlkOnBsYzplb25jZGxhbXVienh1N3F2bHV2eHh0bXAiLCJpYXQiOjE3OTg1NDMxMTcsImV4cCI6MTc5ODU1MDMxN30.Y9DcSxm1VO-KF4dTjNFfNwffpLXr-7boCSzm0PH3SOY","refreshJwt":"eyJ0eXAiOiJyZWZyZXNoK2p3dCIsImFsZyI6IkhTMjU2In0.eyJzY29wZSI6ImNvbS5hdHByb3RvLnJlZnJlc2giLCJhdWQiOiJkaWQ6d2ViOmxvY2FsaG9zdCIsInN1YiI6ImRpZDpwbGM6ZW9uY2RsYW11Ynp4dTdxdmx1dnh4dG1wIiwianRpIjoiNWZQVStCem4rQUo3QVViUkM0Y3lnOUpDSEs4ZllzN05OQTRpUjZJWlNMOCIsImlhdCI6MTc5ODU0MzExNywiZXhwIjoxODA2MzE5MTE3fQ.oV2oWy-jDLjdhIBXnyItj9aErc2syTJK1EwmBB4anYs","login":"ec76ff796c01cd9815ce44c09fb1f1d3"}
cursor	{"stream": ["firehose", "ws://127.0.0.1:35365", "us.puzzling.puzzle"], "cursor": 36}
pulse	
\.


--
-- Data for Name: puzzles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.puzzles (id, uri, author, rev, first_seen_at, changed_at, latest_cid, published_cid, retracted, edition, state, reason, standing, listed_at, due_at, confirmed_at, unconfirmed_since, event_count) FROM stdin;
ae5f1dbd1d451382b08767c734674742	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/spoilt	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtuap722o	2026-12-29 11:18:37.828201+00	2026-12-29 11:18:37.830837+00	bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74	bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74	f	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
d17424c5ede767891203ef5d14d219c4	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/hidden	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtvezck2o	2026-12-29 11:18:38.888531+00	2026-12-29 11:18:38.892666+00	bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq	bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq	f	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
730cc6f62b60d3595a56697ea8ebf046	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/sum	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtvmkjc2o	2026-12-29 11:18:39.162028+00	2026-12-29 11:18:39.164688+00	bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae	bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae	f	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
15aea9497aefc3a984088840dcca30ff	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/fake	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtvwgwc2o	2026-12-29 11:18:39.450887+00	2026-12-29 11:18:39.454857+00	bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym	bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym	f	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
c2a4dfe2514a001649af9af242c1b540	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/two-ways	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtwcqi22o	2026-12-29 11:18:39.90894+00	2026-12-29 11:18:39.911432+00	bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny	bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny	f	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
34b03fe01f6a335cba5d852e22b96c38	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/spanish	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtwmmv22o	2026-12-29 11:18:40.165661+00	2026-12-29 11:18:40.177113+00	bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y	bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y	f	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
d0e96e1a2848446453c93137b3a4ef49	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/pets	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtwtcqs2o	2026-12-29 11:18:40.389763+00	2026-12-29 11:18:40.392656+00	bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24	bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24	f	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
4064a4068d8a924e3a864233b6c09203	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/choices	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtx3rb22o	2026-12-29 11:18:40.681071+00	2026-12-29 11:18:40.68177+00	bafyreihcbq3bg3gunazxowx6b6kyap3cky6qp76qdld5jng7rgwkqvrgki	\N	t	\N	rejected	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
fbf435020f0030f7186be57ca24a7503	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/blocks	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtxabs22o	2026-12-29 11:18:40.824943+00	2026-12-29 11:18:40.825939+00	bafyreifvxf53rvdeh3oezpby7fwkd6ynwic5l4ud2o5t7t3kuxubexoj5e	\N	t	\N	rejected	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
eb7350baead80c408dea9fa2cdabb056	at://did:plc:5dppoupusfow2d6y52r4ed4i/us.puzzling.puzzle/spoilt-scheduled	did:plc:5dppoupusfow2d6y52r4ed4i	3n5sjtxex7c2o	2026-12-29 11:18:40.954789+00	2026-12-29 11:18:40.957184+00	bafyreic7uinv5zhq3vlmswutuqsmecsyy7ymvyzrc5zvxgvqxvvq3o7sgy	\N	t	\N	scheduled	\N	good	2027-01-05 11:18:32+00	2027-01-05 11:18:32+00	\N	\N	1
\.


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.revisions (puzzle_id, cid, rules, kid, publish_at, valid, edition, size, kind, title, problems, public_form, clue_memory, record) FROM stdin;
ae5f1dbd1d451382b08767c734674742	bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74	52ecee4dfef86aca81b0ec831e1d73ca	\N	2020-03-05 03:00:00+00	t	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	812	list	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "answer-given-away", "path": "/clues/Clues/0/us.puzzling:id", "message": "This is public, and holds an answer to clue 1. Reword it unless that is meant."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"clues":{"Clues":[{"us.puzzling:id":"lima","clue":"Of Peru"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{"lima":["Of Peru","Lima"]}	\\xa4646970757a78c17b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a20226c696d61222c2022636c7565223a20224f662050657275222c2022616e73776572223a20224c696d61227d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
d17424c5ede767891203ef5d14d219c4	bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq	52ecee4dfef86aca81b0ec831e1d73ca	\N	2020-03-05 03:00:00+00	t	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	1035	list	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "markup-removed", "path": "/clues/Clues/0/clue", "message": "Some markup was removed. Write a plain < as &lt; and use only these tags, bare: a (with href), b, big, blockquote, br, code, em, i, li, ol, p, s, small, strong, sub, sup, u, ul."}, {"severity": "warning", "code": "answer-given-away", "path": "/clues/Clues/0/clue", "message": "This is public, and holds an answer to clue 1. Reword it unless that is meant."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"clues":{"Clues":[{"us.puzzling:id":"id0","clue":"Of Peru (Lima)"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{"id0":["Of Peru (Lima)","Lima"]}	\\xa4646970757a78db7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a2022696430222c2022636c7565223a20224f6620506572753c7370616e2068696464656e3e20284c696d61293c2f7370616e3e222c2022616e73776572223a20224c696d61227d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
730cc6f62b60d3595a56697ea8ebf046	bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae	52ecee4dfef86aca81b0ec831e1d73ca	\N	2020-03-05 03:00:00+00	t	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	837	crossword	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"dimensions":{"width":5,"height":1},"puzzle":[[1,0,0,0,0]],"clues":{"Across":[{"number":1,"clue":"A sum","us.puzzling:id":"Across:1"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a78ef7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20317d2c202270757a7a6c65223a205b5b312c20302c20302c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2231222c20222b222c202232222c20223d222c202233225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c2022412073756d225d5d7d2c2022616e73776572223a20222d3430227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
15aea9497aefc3a984088840dcca30ff	bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym	52ecee4dfef86aca81b0ec831e1d73ca	\N	2020-03-05 03:00:00+00	t	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	1294	crossword	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "unknown-field", "path": "/fakeclues", "message": "This field is unknown here, so it is not published. Remove it if it is not needed."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"dimensions":{"width":3,"height":3},"puzzle":[[1,0,2],[0,"#",0],[3,0,0]],"clues":{"Across":[{"number":1,"clue":"Pet","us.puzzling:id":"Across:1"},{"number":3,"clue":"Grief","us.puzzling:id":"Across:3"}],"Down":[{"number":1,"clue":"Moo","us.puzzling:id":"Down:1"},{"number":2,"clue":"Digit","us.puzzling:id":"Down:2"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a79014b7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20337d2c202270757a7a6c65223a205b5b312c20302c20325d2c205b302c202223222c20305d2c205b332c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c202254225d2c205b224f222c202223222c20224f225d2c205b2257222c20224f222c202245225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c2022506574225d2c205b332c20224772696566225d5d2c2022446f776e223a205b5b312c20224d6f6f225d2c205b322c20224469676974225d5d7d2c202266616b65636c756573223a20747275657d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
c2a4dfe2514a001649af9af242c1b540	bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny	52ecee4dfef86aca81b0ec831e1d73ca	\N	2020-03-05 03:00:00+00	t	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	749	nonogram	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["https://puzzling.us/ipuz/nonogram#1"],"dimensions":{"width":3,"height":2},"us.puzzling:rowclues":[[{"count":1}],[{"count":1}]],"us.puzzling:columnclues":[[{"count":1}],[{"count":1}],[]],"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a789c7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b2268747470733a2f2f6c69626970757a2e6f72672f6e6f6e6f6772616d2331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20327d2c202270757a7a6c65223a205b5b2223222c20302c20305d2c205b302c202223222c20305d5d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
34b03fe01f6a335cba5d852e22b96c38	bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y	52ecee4dfef86aca81b0ec831e1d73ca	\N	2020-03-05 03:00:00+00	t	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	1036	crossword	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"dimensions":{"width":3,"height":3},"charset":"AEÑO","puzzle":[[1,0,0],["#","#","#"],[2,0,0]],"clues":{"Across":[{"number":1,"clue":"See 2","us.puzzling:id":"Across:1"},{"number":2,"clue":"See 1","us.puzzling:id":"Across:2"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a79013c7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20337d2c202270757a7a6c65223a205b5b312c20302c20305d2c205b2223222c202223222c202223225d2c205b322c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2241222c20225c7530306431222c20224f225d2c205b2223222c202223222c202223225d2c205b2245222c20225c7530306431222c202245225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c20225365652032225d2c205b322c20225365652031225d5d7d2c202263686172736574223a202241455c75303064314f227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
d0e96e1a2848446453c93137b3a4ef49	bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24	52ecee4dfef86aca81b0ec831e1d73ca	\N	2020-03-05 03:00:00+00	t	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	984	crossword	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"dimensions":{"width":3,"height":3},"puzzle":[[1,0,0],["#","#","#"],[2,0,0]],"clues":{"Across":[{"number":1,"clue":"Purrer","us.puzzling:id":"Across:1"},{"number":2,"clue":"Barker","us.puzzling:id":"Across:2"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a79011c7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20337d2c202270757a7a6c65223a205b5b312c20302c20305d2c205b2223222c202223222c202223225d2c205b322c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c202254225d2c205b2223222c202223222c202223225d2c205b2244222c20224f222c202247225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c2022507572726572225d2c205b322c20224261726b6572225d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
4064a4068d8a924e3a864233b6c09203	bafyreihcbq3bg3gunazxowx6b6kyap3cky6qp76qdld5jng7rgwkqvrgki	52ecee4dfef86aca81b0ec831e1d73ca	\N	2020-03-05 03:00:00+00	f	\N	555	\N	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "error", "code": "unsupported-kind", "path": "/kind/0", "message": "The kind http://ipuz.org/answer#1 is not supported, as the worker cannot tell what gives its answers away. Use one of: acrostic, arrowword, barred, color-nonogram, crossword, cryptic, filippine, list, nonogram."}]	\N	\N	\\xa4646970757a788a7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331225d2c2022696e74726f223a202257686963683f222c2022616e73776572223a2022432b2b222c202263686f69636573223a205b2243222c20224323222c2022432b2b225d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
fbf435020f0030f7186be57ca24a7503	bafyreifvxf53rvdeh3oezpby7fwkd6ynwic5l4ud2o5t7t3kuxubexoj5e	52ecee4dfef86aca81b0ec831e1d73ca	\N	2020-03-05 03:00:00+00	f	\N	697	\N	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "error", "code": "unfilled-cell", "path": "/solution/1/1", "message": "The playable cell in row 2, column 2 lacks a solution. Fill in the grid. If the value meant is the marker for an empty cell or a block, choose another in \\"empty\\" or \\"block\\"."}]	\N	\N	\\xa4646970757a7901367b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20337d2c202270757a7a6c65223a205b5b312c20302c20325d2c205b302c20302c20305d2c205b332c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c202254225d2c205b224f222c202223222c20224f225d2c205b2257222c20224f222c202245225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c2022506574225d2c205b332c20224772696566225d5d2c2022446f776e223a205b5b312c20224d6f6f225d2c205b322c20224469676974225d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
eb7350baead80c408dea9fa2cdabb056	bafyreic7uinv5zhq3vlmswutuqsmecsyy7ymvyzrc5zvxgvqxvvq3o7sgy	52ecee4dfef86aca81b0ec831e1d73ca	\N	2027-01-05 11:18:32+00	t	7d49953cf7f54ef902a04263ccd511fe.b759c377ce46d03a	812	list	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "answer-given-away", "path": "/clues/Clues/0/us.puzzling:id", "message": "This is public, and holds an answer to clue 1. Reword it unless that is meant."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"clues":{"Clues":[{"us.puzzling:id":"lima","clue":"Of Peru"}]},"volatile":{"us.puzzling":""},"date":"01/05/2027"}	{"lima":["Of Peru","Lima"]}	\\xa4646970757a78c17b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a20226c696d61222c2022636c7565223a20224f662050657275222c2022616e73776572223a20224c696d61227d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032372d30312d30355431313a31383a33322b30303a3030
\.


--
-- Data for Name: sealing_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sealing_keys (kid) FROM stdin;
zV5qLhU68FeoeAI2IOwke_VltdRRvbJW8ib5HoymQqY
\.


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 10, true);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: answers pk_answers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT pk_answers PRIMARY KEY (puzzle_id, cid);


--
-- Name: authors pk_authors; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.authors
    ADD CONSTRAINT pk_authors PRIMARY KEY (did);


--
-- Name: deliveries pk_deliveries; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (puzzle_id, output);


--
-- Name: events pk_events; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT pk_events PRIMARY KEY (id);


--
-- Name: inbox pk_inbox; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT pk_inbox PRIMARY KEY (author, rkey);


--
-- Name: notes pk_notes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT pk_notes PRIMARY KEY (name);


--
-- Name: puzzles pk_puzzles; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT pk_puzzles PRIMARY KEY (id);


--
-- Name: revisions pk_revisions; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT pk_revisions PRIMARY KEY (puzzle_id, cid);


--
-- Name: sealing_keys pk_sealing_keys; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sealing_keys
    ADD CONSTRAINT pk_sealing_keys PRIMARY KEY (kid);


--
-- Name: ix_deliveries_output_priority_publish_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_deliveries_output_priority_publish_at ON public.deliveries USING btree (output, priority, publish_at);


--
-- Name: ix_events_puzzle_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_events_puzzle_id ON public.events USING btree (puzzle_id);


--
-- Name: ix_puzzles_author; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_author ON public.puzzles USING btree (author);


--
-- Name: ix_puzzles_due_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_due_at ON public.puzzles USING btree (due_at);


--
-- Name: ix_puzzles_state_listed_at_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_state_listed_at_id ON public.puzzles USING btree (state, listed_at, id);


--
-- Name: ix_revisions_kid; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_revisions_kid ON public.revisions USING btree (kid);


--
-- Name: ix_revisions_rules; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_revisions_rules ON public.revisions USING btree (rules);


--
-- Name: answers fk_answers_puzzle_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT fk_answers_puzzle_id FOREIGN KEY (puzzle_id, cid) REFERENCES public.revisions(puzzle_id, cid) ON DELETE CASCADE;


--
-- Name: puzzles fk_puzzles_author; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT fk_puzzles_author FOREIGN KEY (author) REFERENCES public.authors(did);


--
-- Name: revisions fk_revisions_puzzle_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT fk_revisions_puzzle_id FOREIGN KEY (puzzle_id) REFERENCES public.puzzles(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

\unrestrict U7HJKu4lAxnmG8ZsRclLp8UKSEkZv5Cwi6VXHgA78ceYY6Zws7cy6CuMqUyYFLa

