--
-- PostgreSQL database dump
--

\restrict qhMvy9vcO2GXEdn7541AqbWB4ucPMrKkNaKAJkeDzWV2oEHGhdjs3bmwGatAtWN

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
-- Name: approvals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.approvals (
    puzzle_id text NOT NULL,
    cid text NOT NULL
);


--
-- Name: authors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.authors (
    did text NOT NULL,
    account character varying(32) NOT NULL,
    reconciled_rev text,
    gaps integer DEFAULT 0 NOT NULL,
    relay_takedown boolean DEFAULT false NOT NULL,
    added_at timestamp with time zone,
    unproved_rev text,
    absence_rev text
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
-- Name: feed; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feed (
    seq bigint NOT NULL,
    mark text NOT NULL,
    at timestamp with time zone NOT NULL,
    type text NOT NULL,
    uri text NOT NULL,
    live boolean NOT NULL,
    cid text,
    reason text,
    first boolean NOT NULL
);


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
    error text,
    queue integer DEFAULT 0 NOT NULL,
    announced_at timestamp with time zone,
    unversioned_at timestamp with time zone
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
    event_count integer NOT NULL,
    objection character varying(32),
    objected_at timestamp with time zone,
    held character varying(32),
    missing_since timestamp with time zone,
    kind text,
    updated_at timestamp with time zone,
    pending boolean DEFAULT false NOT NULL,
    ever_approved boolean DEFAULT false NOT NULL,
    ever_published boolean DEFAULT false NOT NULL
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
    record bytea,
    default_publish_at timestamp with time zone,
    approved boolean DEFAULT false NOT NULL
);


--
-- Name: sealing_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sealing_keys (
    kid text NOT NULL
);


--
-- Name: takedowns; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.takedowns (
    subject text NOT NULL,
    author text NOT NULL,
    down boolean NOT NULL,
    note text,
    at timestamp with time zone NOT NULL,
    unapplied text
);


--
-- Name: events id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events ALTER COLUMN id SET DEFAULT nextval('public.events_id_seq'::regclass);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0003
\.


--
-- Data for Name: answers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.answers (puzzle_id, cid, answer_key) FROM stdin;
e085f19863b6e6a495b12f1ce980da30	bafyreif7g44dv6vf6chxatotnywnficbe7bwzikgj6lmqts6wziy5pyww4	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
79b971ee0883227857a94c3b9854439c	bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi	{"version":2,"clues":[{"id":"Clues:A","entry":[0]},{"id":"Clues:B","entry":[1]},{"id":"Clues:1","answer":"TIME FLIES","entry":[2]}],"finalAnswers":["TIME FLIES"],"finalIsQuote":true,"board":{"type":"letters","rows":[["T","I","M","E",[]],["F","L","I","E","S"]],"segments":[["",[5,1,6,8,9]],["",[7,0,3,2]],["",[0,1,2,3,5,6,7,8,9]]]},"markedLetters":[]}
c5b224906cffbefa478b4b96dfa79596	bafyreiaw7stuslqou4qzmbeliy2wxm36ttrxtq24mict4jjx6mrhaewkjq	{"version":2,"clues":[{"id":"answer:1","answer":"Jupiter"},{"id":"answer:2","answer":"Saturn"},{"id":"answer:3","answer":"Uranus"},{"id":"answer:4","answer":"Neptune"}],"openClues":true,"required":2,"misses":[["Mars","It has two moons, but no ring."]],"explanation":"All four giant planets have rings."}
8e150d27e9ab617d98ed5299a9e7e532	bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci	{"version":2,"clues":[{"id":"Across:1","entry":[0]},{"id":"Across:2","entry":[1]},{"id":"Across:3","entry":[2]},{"id":"Down:1","entry":[3]},{"id":"Down:2","entry":[4]},{"id":"Down:3","entry":[5]}],"board":{"type":"letters","rows":[[[],[],[],[]],[[],"C","A","B"],[[],"O","R","E"],[[],"W","E","D"]],"segments":[["",5,8,1],["",9,12,1],["",13,16,1],["",5,17,4],["",6,18,4],["",7,19,4]]},"markedLetters":[]}
c301f92b2c33d99526fd6a61a06909c8	bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa	{"version":2,"clues":[{"id":"Across:1","entry":[0]},{"id":"Across:5","entry":[1]},{"id":"Across:6","entry":[2]},{"id":"Across:7","entry":[3]},{"id":"Down:1","entry":[4]},{"id":"Down:2","entry":[5]},{"id":"Down:3","entry":[6]},{"id":"Down:4","entry":[7]}],"board":{"type":"letters","rows":[["C","A","B","S"],["O","R","E","O"],["W","E","D","U"],["H","E","L","P"]],"segments":[["",0,3,1],["",4,8,1],["",8,11,1],["",12,16,1],["",0,12,4],["",1,13,4],["",2,14,4],["",3,19,4]]},"markedLetters":[]}
4f1a324907c5ba5b92f876b063781ef1	bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u	{"version":2,"board":{"type":"runs","picture":[["","","G","",""],["","G","G","G",""],["G","G","G","G","G"],["","","B","",""],["G","G","B","G","G"]]},"explanation":"A tree on a lawn.","markedLetters":[]}
268ae93d9545c320ee00c1fd8b45579e	bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam	{"version":2,"clues":[{"id":"Across:1","entry":[0]},{"id":"Across:3","entry":[1]},{"id":"Across:4","entry":[2]},{"id":"Down:1","entry":[3]},{"id":"Down:2","entry":[4]}],"finalAnswers":["Canto"],"misses":[["Stanza","Use only the circled letters and one A."]],"board":{"type":"letters","rows":[["C","A","M","E","O"],["H",[],[],[],"N"],["A","L","I","B","I"],["R",[],[],[],"O"],["T","O","K","E","N"]],"segments":[["",0,5,1],["",10,15,1],["",20,25,1],["",0,25,5],["",4,29,5]]},"explanation":"C, O, T and N, with an A, make CANTO.","markedLetters":[]}
8110e9c1a039d6c1d9fe96dbfda2d9c3	bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4	{"version":2,"clues":[{"id":"Across:1","entry":[0],"explanation":"An anagram of MELON."},{"id":"Across:3","entry":[1]},{"id":"Down:1","entry":[2]},{"id":"Down:2","answer":"No one","entry":[3],"explanation":"NOON and E."}],"board":{"type":"letters","rows":[["L","E","M","O","N"],["E",[],[],[],"O"],["A",[],[],[],"O"],["S",[],[],[],"N"],["T","R","A","C","E"]],"segments":[["",0,5,1],["",20,25,1],["",0,25,5],["",4,29,5]]},"markedLetters":[]}
658ace5f420d1348953beba9ebe680f8	bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y	{"version":2,"clues":[{"id":"Across:1","entry":[0]},{"id":"Across:2","entry":[1]},{"id":"Across:3","entry":[2]}],"finalAnswers":["Rijn"],"board":{"type":"letters","rows":[["A","R","K",[],[]],["D","IJ","K",[],[]],["A","N","K","E","R"]],"segments":[["",0,3,1],["",5,8,1],["",10,15,1]]},"markedLetters":[]}
3916c520d545c059ac90cad05e54251f	bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi	{"version":2,"clues":[{"id":"c1","answer":"Sirius","alternates":["Dog Star"],"explanation":"Sirius is 8.6 light years away."},{"id":"c2","answer":"Milky Way","match":"Milky\\\\ Way"},{"id":"c3","answer":"Boötes"}],"openClues":true,"misses":[["Polaris","Famous, but far from the brightest."]],"explanation":"None of them needs a telescope."}
c590a1b654254f4fea1e8db605cb0104	bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy	{"version":2,"board":{"type":"runs","picture":[["","#","","#",""],["#","#","#","#","#"],["#","#","#","#","#"],["","#","#","#",""],["","","#","",""]]},"explanation":"A heart.","markedLetters":[]}
8871d9e9bf7c4c6b6e89a15baea855c7	bafyreicg62i3marjxajjabgza5c3m4g7bgvxwgf6ykukg7hvmo4pzarhae	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
d93378b57f17c0e613d545ef23a34493	bafyreighk3hcoum2h456xjtl3qzfje5etichp7yqhn45xyloufr2kvt7oi	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
5451817c3d185e5a9c0978160d71d979	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
cf030a5c7c59572c694270a013f9ea4d	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
fdb6d90a405ec0c567e7390805df459d	bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
07df554737f4a37e1881d70b8a38e0f6	bafyreia6rd2xec6rnjhc5y23z3bzjuka2koj6nyfkk6rodu2zyjahvp24m	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
c56b1d719a75513c047195152ed5f4c6	bafyreigg4j3rzkzuyafchzjf5ylpgwewmnts5dqri4q6tedzn54pqldf6m	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
85c2afad6624877cec33189efa63d0b1	bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
d93378b57f17c0e613d545ef23a34493	bafyreicooo6fuyuvtb5fxk2xcsyxrt55qhnprigapofwvu3gvavlgwmzvy	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
7975d4c41f00db5bd63b6051f35e2611	bafyreicsrtqbgwwiadak7di3yv5m32ouje2uja4i2ry25s5l2fr42ve6cu	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
7405f1f5d0d0f52d34ed64ddecb114b5	bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
f860e295a860f31dd027c640a018240d	bafyreieaqc7xu4n4jg7qdkzyp4c3yinuy4wv6lhsp462actayvvxd3exk4	{"version":2,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
\.


--
-- Data for Name: approvals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.approvals (puzzle_id, cid) FROM stdin;
\.


--
-- Data for Name: authors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.authors (did, account, reconciled_rev, gaps, relay_takedown, added_at, unproved_rev, absence_rev) FROM stdin;
did:plc:vn6theyyv6h4nrzb6nd3vcdk	active	3n5sgtxh5y22t	0	f	2026-12-29 10:25:04.394509+00	\N	\N
did:plc:xd6jp5nhh3w42dhb3mpd6kt7	active	3n5sgu7obvk2t	0	f	2026-12-29 10:25:04.400137+00	\N	\N
did:plc:yxvr6blo4eep2huzrvquniqa	inactive	\N	2	f	2026-12-29 10:25:04.400137+00	\N	\N
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (puzzle_id, output, wanted, held, priority, publish_at, wanted_since, changed_at, attempts, retry_at, refused, error) FROM stdin;
e085f19863b6e6a495b12f1ce980da30	directory	7890dc31a1f7d47fa4dacf84d5581969.07093967cbd91dd4	7890dc31a1f7d47fa4dacf84d5581969.07093967cbd91dd4	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.169596+00	2026-12-29 10:25:06.20922+00	0	\N	f	\N
268ae93d9545c320ee00c1fd8b45579e	directory	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.996349+00	2026-12-29 10:25:07.014524+00	0	\N	f	\N
e085f19863b6e6a495b12f1ce980da30	pds	7890dc31a1f7d47fa4dacf84d5581969.07093967cbd91dd4	7890dc31a1f7d47fa4dacf84d5581969.07093967cbd91dd4	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.169596+00	2026-12-29 10:25:06.230071+00	0	\N	f	\N
79b971ee0883227857a94c3b9854439c	directory	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.353438+00	2026-12-29 10:25:06.376519+00	0	\N	f	\N
268ae93d9545c320ee00c1fd8b45579e	pds	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.996349+00	2026-12-29 10:25:07.045785+00	0	\N	f	\N
79b971ee0883227857a94c3b9854439c	pds	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.353438+00	2026-12-29 10:25:06.40746+00	0	\N	f	\N
c5b224906cffbefa478b4b96dfa79596	directory	32281ff0a58cc0e44d8137c110e03065.5f4f3ec28c4c29f5	32281ff0a58cc0e44d8137c110e03065.5f4f3ec28c4c29f5	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.490381+00	2026-12-29 10:25:06.521954+00	0	\N	f	\N
c5b224906cffbefa478b4b96dfa79596	pds	32281ff0a58cc0e44d8137c110e03065.5f4f3ec28c4c29f5	32281ff0a58cc0e44d8137c110e03065.5f4f3ec28c4c29f5	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.490381+00	2026-12-29 10:25:06.544549+00	0	\N	f	\N
8e150d27e9ab617d98ed5299a9e7e532	directory	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.6491+00	2026-12-29 10:25:06.673345+00	0	\N	f	\N
8110e9c1a039d6c1d9fe96dbfda2d9c3	directory	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.141103+00	2026-12-29 10:25:07.15695+00	0	\N	f	\N
8e150d27e9ab617d98ed5299a9e7e532	pds	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.6491+00	2026-12-29 10:25:06.709227+00	0	\N	f	\N
c590a1b654254f4fea1e8db605cb0104	directory	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.535138+00	2026-12-29 10:25:07.558071+00	0	\N	f	\N
c301f92b2c33d99526fd6a61a06909c8	directory	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.790818+00	2026-12-29 10:25:06.805305+00	0	\N	f	\N
8110e9c1a039d6c1d9fe96dbfda2d9c3	pds	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.141103+00	2026-12-29 10:25:07.176829+00	0	\N	f	\N
c301f92b2c33d99526fd6a61a06909c8	pds	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.790818+00	2026-12-29 10:25:06.822978+00	0	\N	f	\N
4f1a324907c5ba5b92f876b063781ef1	directory	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.886948+00	2026-12-29 10:25:06.901436+00	0	\N	f	\N
4f1a324907c5ba5b92f876b063781ef1	pds	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:06.886948+00	2026-12-29 10:25:06.919677+00	0	\N	f	\N
8871d9e9bf7c4c6b6e89a15baea855c7	pds	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.775035+00	2026-12-29 10:25:07.806526+00	0	\N	f	\N
658ace5f420d1348953beba9ebe680f8	directory	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.284165+00	2026-12-29 10:25:07.303653+00	0	\N	f	\N
c590a1b654254f4fea1e8db605cb0104	pds	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.535138+00	2026-12-29 10:25:07.571572+00	0	\N	f	\N
658ace5f420d1348953beba9ebe680f8	pds	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.284165+00	2026-12-29 10:25:07.330003+00	0	\N	f	\N
3916c520d545c059ac90cad05e54251f	directory	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.393179+00	2026-12-29 10:25:07.415893+00	0	\N	f	\N
3916c520d545c059ac90cad05e54251f	pds	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.393179+00	2026-12-29 10:25:07.435134+00	0	\N	f	\N
8871d9e9bf7c4c6b6e89a15baea855c7	directory	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:07.775035+00	2026-12-29 10:25:07.793825+00	0	\N	f	\N
fdb6d90a405ec0c567e7390805df459d	directory	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:08.396347+00	2026-12-29 10:25:08.413018+00	0	\N	f	\N
fdb6d90a405ec0c567e7390805df459d	pds	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:08.396347+00	2026-12-29 10:25:08.431405+00	0	\N	f	\N
5451817c3d185e5a9c0978160d71d979	pds	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:11.887898+00	2026-12-29 10:25:11.982755+00	0	\N	f	\N
5451817c3d185e5a9c0978160d71d979	directory	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:11.887898+00	2026-12-29 10:25:11.953332+00	0	\N	f	\N
85c2afad6624877cec33189efa63d0b1	directory	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:13.3401+00	2026-12-29 10:25:13.371409+00	0	\N	f	\N
85c2afad6624877cec33189efa63d0b1	pds	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:13.3401+00	2026-12-29 10:25:13.390621+00	0	\N	f	\N
d93378b57f17c0e613d545ef23a34493	directory	\N	\N	\N	2027-02-27 10:25:13+00	2026-12-29 10:25:13.585941+00	2026-12-29 10:25:13.608825+00	0	\N	f	\N
d93378b57f17c0e613d545ef23a34493	pds	\N	\N	\N	2027-02-27 10:25:13+00	2026-12-29 10:25:13.585941+00	2026-12-29 10:25:13.635739+00	0	\N	f	\N
de1e5b01196644dfc9247a96f11d5ad9	directory	\N	\N	\N	2026-12-29 10:25:08.008208+00	2026-12-29 10:25:13.718811+00	2026-12-29 10:25:13.736844+00	0	\N	f	\N
de1e5b01196644dfc9247a96f11d5ad9	pds	\N	\N	\N	2026-12-29 10:25:08.008208+00	2026-12-29 10:25:13.718811+00	2026-12-29 10:25:13.746603+00	0	\N	f	\N
cf030a5c7c59572c694270a013f9ea4d	directory	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:13.865031+00	2026-12-29 10:25:13.881735+00	0	\N	f	\N
cf030a5c7c59572c694270a013f9ea4d	pds	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:13.865031+00	2026-12-29 10:25:13.893035+00	0	\N	f	\N
7405f1f5d0d0f52d34ed64ddecb114b5	directory	72b8c9beba3430c529bf8aea0ef01f21.41d0b759289dfb76	72b8c9beba3430c529bf8aea0ef01f21.41d0b759289dfb76	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:14.132373+00	2026-12-29 10:25:14.151828+00	0	\N	f	\N
7405f1f5d0d0f52d34ed64ddecb114b5	pds	72b8c9beba3430c529bf8aea0ef01f21.41d0b759289dfb76	72b8c9beba3430c529bf8aea0ef01f21.41d0b759289dfb76	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:14.132373+00	2026-12-29 10:25:14.167091+00	0	\N	f	\N
f860e295a860f31dd027c640a018240d	pds	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:14.341543+00	2026-12-29 10:25:14.384029+00	0	\N	f	\N
f860e295a860f31dd027c640a018240d	directory	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-29 10:25:14.341543+00	2026-12-29 10:25:14.365098+00	0	\N	f	\N
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (id, puzzle_id, number, at, name, detail) FROM stdin;
1	e085f19863b6e6a495b12f1ce980da30	1	2026-12-29 10:25:06.169596+00	puzzle.published	{"cid": "bafyreif7g44dv6vf6chxatotnywnficbe7bwzikgj6lmqts6wziy5pyww4", "problems": [], "publish_at": "2020-03-05T03:00:00.000Z"}
2	79b971ee0883227857a94c3b9854439c	1	2026-12-29 10:25:06.353438+00	puzzle.published	{"cid": "bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
3	c5b224906cffbefa478b4b96dfa79596	1	2026-12-29 10:25:06.490381+00	puzzle.published	{"cid": "bafyreiaw7stuslqou4qzmbeliy2wxm36ttrxtq24mict4jjx6mrhaewkjq", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
4	8e150d27e9ab617d98ed5299a9e7e532	1	2026-12-29 10:25:06.6491+00	puzzle.published	{"cid": "bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
5	c301f92b2c33d99526fd6a61a06909c8	1	2026-12-29 10:25:06.790818+00	puzzle.published	{"cid": "bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
6	4f1a324907c5ba5b92f876b063781ef1	1	2026-12-29 10:25:06.886948+00	puzzle.published	{"cid": "bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
7	268ae93d9545c320ee00c1fd8b45579e	1	2026-12-29 10:25:06.996349+00	puzzle.published	{"cid": "bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
8	8110e9c1a039d6c1d9fe96dbfda2d9c3	1	2026-12-29 10:25:07.141103+00	puzzle.published	{"cid": "bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
9	658ace5f420d1348953beba9ebe680f8	1	2026-12-29 10:25:07.284165+00	puzzle.published	{"cid": "bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
10	3916c520d545c059ac90cad05e54251f	1	2026-12-29 10:25:07.393179+00	puzzle.published	{"cid": "bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
11	c590a1b654254f4fea1e8db605cb0104	1	2026-12-29 10:25:07.535138+00	puzzle.published	{"cid": "bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
12	85c2afad6624877cec33189efa63d0b1	1	2026-12-29 10:25:07.636958+00	puzzle.published	{"cid": "bafyreihihojdbhcvi3fh55gaqjohu5qwjdpw342tabnmqz46u33zoih7la", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
13	8871d9e9bf7c4c6b6e89a15baea855c7	1	2026-12-29 10:25:07.775035+00	puzzle.published	{"cid": "bafyreicg62i3marjxajjabgza5c3m4g7bgvxwgf6ykukg7hvmo4pzarhae", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
14	d93378b57f17c0e613d545ef23a34493	1	2026-12-29 10:25:07.880061+00	puzzle.published	{"cid": "bafyreighk3hcoum2h456xjtl3qzfje5etichp7yqhn45xyloufr2kvt7oi", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
15	de1e5b01196644dfc9247a96f11d5ad9	1	2026-12-29 10:25:08.013976+00	puzzle.published	{"cid": "bafyreigr3cxhmfa6sye6ekeptfyxlvem7zw3626hbwwifdk7gphibflowm", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
16	5451817c3d185e5a9c0978160d71d979	1	2026-12-29 10:25:08.161626+00	puzzle.published	{"cid": "bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
17	cf030a5c7c59572c694270a013f9ea4d	1	2026-12-29 10:25:08.287626+00	puzzle.published	{"cid": "bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
18	fdb6d90a405ec0c567e7390805df459d	1	2026-12-29 10:25:08.396347+00	puzzle.published	{"cid": "bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
19	5451817c3d185e5a9c0978160d71d979	2	2026-12-29 10:25:11.887898+00	puzzle.withdrawn	{"reason": "denied", "cid": "bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
20	07df554737f4a37e1881d70b8a38e0f6	1	2026-12-29 10:25:12.839718+00	puzzle.scheduled	{"cid": "bafyreia6rd2xec6rnjhc5y23z3bzjuka2koj6nyfkk6rodu2zyjahvp24m", "problems": [], "publish_at": "2027-01-05T10:24:59.000Z"}
21	c56b1d719a75513c047195152ed5f4c6	1	2026-12-29 10:25:13.069344+00	puzzle.draft	{"cid": "bafyreigg4j3rzkzuyafchzjf5ylpgwewmnts5dqri4q6tedzn54pqldf6m", "problems": ["record-unsealed"], "publish_at": "3000-01-01T00:00:00.000Z"}
22	ef5fd917d5a50b7168075138c6d62c4d	1	2026-12-29 10:25:13.204576+00	puzzle.rejected	{"cid": "bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm", "problems": ["forbidden-field", "record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
23	85c2afad6624877cec33189efa63d0b1	2	2026-12-29 10:25:13.3401+00	puzzle.updated	{"cid": "bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
24	8871d9e9bf7c4c6b6e89a15baea855c7	2	2026-12-29 10:25:13.457593+00	puzzle.edit_rejected	{"cid": "bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm", "problems": ["forbidden-field", "record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
25	d93378b57f17c0e613d545ef23a34493	2	2026-12-29 10:25:13.585941+00	puzzle.scheduled	{"cid": "bafyreicooo6fuyuvtb5fxk2xcsyxrt55qhnprigapofwvu3gvavlgwmzvy", "problems": ["record-unsealed"], "publish_at": "2027-02-27T10:25:13.000Z"}
26	de1e5b01196644dfc9247a96f11d5ad9	2	2026-12-29 10:25:13.718811+00	puzzle.withdrawn	{"reason": "deleted"}
27	cf030a5c7c59572c694270a013f9ea4d	2	2026-12-29 10:25:13.865031+00	puzzle.withdrawn	{"reason": "account-inactive", "cid": "bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
28	7975d4c41f00db5bd63b6051f35e2611	1	2026-12-29 10:25:13.98038+00	puzzle.pending	{"cid": "bafyreicsrtqbgwwiadak7di3yv5m32ouje2uja4i2ry25s5l2fr42ve6cu", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
29	7405f1f5d0d0f52d34ed64ddecb114b5	1	2026-12-29 10:25:14.057428+00	puzzle.pending	{"cid": "bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
30	7405f1f5d0d0f52d34ed64ddecb114b5	2	2026-12-29 10:25:14.132373+00	puzzle.approved	{"cid": "bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4"}
31	7405f1f5d0d0f52d34ed64ddecb114b5	3	2026-12-29 10:25:14.132373+00	puzzle.published	{"cid": "bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
32	f860e295a860f31dd027c640a018240d	1	2026-12-29 10:25:14.22898+00	puzzle.published	{"cid": "bafyreieaqc7xu4n4jg7qdkzyp4c3yinuy4wv6lhsp462actayvvxd3exk4", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
33	f860e295a860f31dd027c640a018240d	2	2026-12-29 10:25:14.341543+00	puzzle.withdrawn	{"reason": "taken-down", "cid": "bafyreieaqc7xu4n4jg7qdkzyp4c3yinuy4wv6lhsp462actayvvxd3exk4", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
\.


--
-- Data for Name: feed; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feed (seq, mark, at, type, uri, live, cid, reason, first) FROM stdin;
0	bb3348005f3b7862	2026-12-29 10:25:04.176541+00			f	\N	\N	f
1	0bc5c1af435d2ec8	2026-12-29 10:25:06.169596+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/sealed-to-old-key	t	bafyreif7g44dv6vf6chxatotnywnficbe7bwzikgj6lmqts6wziy5pyww4	\N	t
2	f8e2742a7a9e37ea	2026-12-29 10:25:06.353438+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/acrostic	t	bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi	\N	t
3	a10c638ea3e1537e	2026-12-29 10:25:06.490381+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/answer	t	bafyreiaw7stuslqou4qzmbeliy2wxm36ttrxtq24mict4jjx6mrhaewkjq	\N	t
4	31f7ef11e82b9503	2026-12-29 10:25:06.6491+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/arrowword	t	bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci	\N	t
5	220e983d2f8122d7	2026-12-29 10:25:06.790818+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/barred	t	bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa	\N	t
6	d549c8ce4bdac629	2026-12-29 10:25:06.886948+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/color-nonogram	t	bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u	\N	t
7	403f1fa25af04a0f	2026-12-29 10:25:06.996349+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/crossword	t	bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam	\N	t
8	e7574c475abc3579	2026-12-29 10:25:07.141103+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/cryptic	t	bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4	\N	t
9	13c7ccf9c5175906	2026-12-29 10:25:07.284165+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/filippine	t	bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y	\N	t
10	8a4ddd22101c22c3	2026-12-29 10:25:07.393179+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/list	t	bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi	\N	t
11	2c55d2511324674e	2026-12-29 10:25:07.535138+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/nonogram	t	bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy	\N	t
12	90afd1a9ea05f16c	2026-12-29 10:25:07.636958+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/clue-removed	t	bafyreihihojdbhcvi3fh55gaqjohu5qwjdpw342tabnmqz46u33zoih7la	\N	t
13	23361fc3ac09767a	2026-12-29 10:25:07.775035+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/edit-rejected	t	bafyreicg62i3marjxajjabgza5c3m4g7bgvxwgf6ykukg7hvmo4pzarhae	\N	t
14	3b7bb56981b5ea41	2026-12-29 10:25:07.880061+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/postponed	t	bafyreighk3hcoum2h456xjtl3qzfje5etichp7yqhn45xyloufr2kvt7oi	\N	t
15	cb94600105764c99	2026-12-29 10:25:08.013976+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/deleted	t	bafyreigr3cxhmfa6sye6ekeptfyxlvem7zw3626hbwwifdk7gphibflowm	\N	t
16	7409d1514011dbcb	2026-12-29 10:25:08.161626+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/denied	t	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	\N	t
17	8695485de6c33f64	2026-12-29 10:25:08.287626+00	puzzle.published	at://did:plc:yxvr6blo4eep2huzrvquniqa/us.puzzling.puzzle/deactivated	t	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	\N	t
18	3c1a97816353e0fa	2026-12-29 10:25:08.396347+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/undated	t	bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu	\N	t
19	440137fc744d08a0	2026-12-29 10:25:11.887898+00	puzzle.withdrawn	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/denied	f	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	denied	f
20	8d12ba354515dfd6	2026-12-29 10:25:12.839718+00	puzzle.scheduled	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/sealed-scheduled	f	bafyreia6rd2xec6rnjhc5y23z3bzjuka2koj6nyfkk6rodu2zyjahvp24m	\N	f
21	7208c23895702469	2026-12-29 10:25:13.069344+00	puzzle.draft	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/draft	f	bafyreigg4j3rzkzuyafchzjf5ylpgwewmnts5dqri4q6tedzn54pqldf6m	\N	f
22	4d2e9fb023ab8845	2026-12-29 10:25:13.204576+00	puzzle.rejected	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/rejected	f	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	\N	f
23	bbe90fbe10c9f7db	2026-12-29 10:25:13.3401+00	puzzle.updated	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/clue-removed	t	bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy	\N	f
24	ab1d55269da121a3	2026-12-29 10:25:13.457593+00	puzzle.edit_rejected	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/edit-rejected	t	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	\N	f
25	3e9c521d61a429f8	2026-12-29 10:25:13.585941+00	puzzle.scheduled	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/postponed	f	bafyreicooo6fuyuvtb5fxk2xcsyxrt55qhnprigapofwvu3gvavlgwmzvy	\N	f
26	2a958dd90db4d38e	2026-12-29 10:25:13.718811+00	puzzle.withdrawn	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/deleted	f	\N	deleted	f
27	9ad02d953a01e186	2026-12-29 10:25:13.865031+00	puzzle.withdrawn	at://did:plc:yxvr6blo4eep2huzrvquniqa/us.puzzling.puzzle/deactivated	f	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	account-inactive	f
28	5d9700859735275a	2026-12-29 10:25:13.98038+00	puzzle.pending	at://did:plc:vn6theyyv6h4nrzb6nd3vcdk/us.puzzling.puzzle/pending	f	bafyreicsrtqbgwwiadak7di3yv5m32ouje2uja4i2ry25s5l2fr42ve6cu	\N	f
29	72eb9aff6cfa48cc	2026-12-29 10:25:14.057428+00	puzzle.pending	at://did:plc:vn6theyyv6h4nrzb6nd3vcdk/us.puzzling.puzzle/approved	f	bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4	\N	f
30	fddac51b697fa61a	2026-12-29 10:25:14.132373+00	puzzle.approved	at://did:plc:vn6theyyv6h4nrzb6nd3vcdk/us.puzzling.puzzle/approved	f	bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4	\N	f
31	fddac51b697fa61a	2026-12-29 10:25:14.132373+00	puzzle.published	at://did:plc:vn6theyyv6h4nrzb6nd3vcdk/us.puzzling.puzzle/approved	t	bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4	\N	t
32	26efd00cebb60a3d	2026-12-29 10:25:14.22898+00	puzzle.published	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/taken-down	t	bafyreieaqc7xu4n4jg7qdkzyp4c3yinuy4wv6lhsp462actayvvxd3exk4	\N	t
33	5969617f61427bac	2026-12-29 10:25:14.341543+00	puzzle.withdrawn	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/taken-down	f	bafyreieaqc7xu4n4jg7qdkzyp4c3yinuy4wv6lhsp462actayvvxd3exk4	taken-down	f
\.


--
-- Data for Name: inbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.inbox (author, rkey, rev, forced, filings, attempts, retry_at, error, queue, announced_at, unversioned_at) FROM stdin;
\.


--
-- Data for Name: notes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.notes (name, value) FROM stdin;
login	{"did":"did:plc:t3z7awhc7st57xhggczu4ha2","accessJwt":"eyJ0eXAiOiJhdCtqd3QiLCJhbGciOiJIUzI1NiJ9.eyJzY29wZSI6ImNvbS5hdHByb3RvLmFjY2VzcyIsImF1ZCI6ImRpZDp3ZWI6bG9jYWxob3N0Iiwic3ViIjoiZGlkOnBsYzp0M3o3YXdoYzdzdDU3eGhnZ2N6dTRoYTIiLCJpYXQiOjE3OTg1Mzk5MDQsImV4cCI6MTc5ODU0NzEwNH0.FqXkeRy47O0Ir-GNG61MH0MgSmd3m_HgGQ5_XXr17yc","refreshJwt":"eyJ0eXAiOiJyZWZyZXNoK2p3dCIsImFsZyI6IkhTMjU2In0.eyJzY29wZSI6ImNvbS5hdHByb3RvLnJlZnJlc2giLCJhdWQiOiJkaWQ6d2ViOmxvY2FsaG9zdCIsInN1YiI6ImRpZDpwbGM6dDN6N2F3aGM3c3Q1N3hoZ2djenU0aGEyIiwianRpIjoiWWMvdmxkZnB5bWZKaWRoVDlZOHREdkhKNFQ5aUVwd1p6dm95YW1HRVVsSSIsImlhdCI6MTc5ODUzOTkwNCwiZXhwIjoxODA2MzE1OTA0fQ._cJX9Dtb86HzICnt06LwSt0HwqXC5NH7-n9E7KPUnx8","login":"feb29f34182602003526bcf4b93e8565","pds":null}
policy	fb2ac1dfdcb96b3cd34e63de01af2c51
cursor	{"stream":["firehose","ws://127.0.0.1:40655","us.puzzling.puzzle"],"cursor":97,"saved_at":"2026-12-29T10:25:14.208663Z"}
takedown	a901f92e13ef6456
pulse	
\.


--
-- Data for Name: puzzles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.puzzles (id, uri, author, rev, first_seen_at, changed_at, latest_cid, published_cid, retracted, edition, state, reason, standing, listed_at, due_at, confirmed_at, unconfirmed_since, event_count, objection, objected_at, held, missing_since, kind, updated_at, pending, ever_approved, ever_published) FROM stdin;
e085f19863b6e6a495b12f1ce980da30	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/sealed-to-old-key	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu4vd7s2t	2026-12-29 10:25:06.154128+00	2026-12-29 10:25:06.169596+00	bafyreif7g44dv6vf6chxatotnywnficbe7bwzikgj6lmqts6wziy5pyww4	bafyreif7g44dv6vf6chxatotnywnficbe7bwzikgj6lmqts6wziy5pyww4	f	7890dc31a1f7d47fa4dacf84d5581969.07093967cbd91dd4	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:06.122577+00	\N	1	\N	\N	\N	\N	list	2026-12-29 10:25:06.169596+00	f	f	t
79b971ee0883227857a94c3b9854439c	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/acrostic	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu5ppx22t	2026-12-29 10:25:06.349193+00	2026-12-29 10:25:06.353438+00	bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi	bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi	f	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:06.335583+00	\N	1	\N	\N	\N	\N	acrostic	2026-12-29 10:25:06.353438+00	f	f	t
c5b224906cffbefa478b4b96dfa79596	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/answer	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu5ttrs2t	2026-12-29 10:25:06.486322+00	2026-12-29 10:25:06.490381+00	bafyreiaw7stuslqou4qzmbeliy2wxm36ttrxtq24mict4jjx6mrhaewkjq	bafyreiaw7stuslqou4qzmbeliy2wxm36ttrxtq24mict4jjx6mrhaewkjq	f	32281ff0a58cc0e44d8137c110e03065.5f4f3ec28c4c29f5	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:06.473099+00	\N	1	\N	\N	\N	\N	answer	2026-12-29 10:25:06.490381+00	f	f	t
8e150d27e9ab617d98ed5299a9e7e532	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/arrowword	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu5xsqc2t	2026-12-29 10:25:06.641585+00	2026-12-29 10:25:06.6491+00	bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci	bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci	f	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:06.620104+00	\N	1	\N	\N	\N	\N	arrowword	2026-12-29 10:25:06.6491+00	f	f	t
c301f92b2c33d99526fd6a61a06909c8	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/barred	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu656mc2t	2026-12-29 10:25:06.785951+00	2026-12-29 10:25:06.790818+00	bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa	bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa	f	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:06.775587+00	\N	1	\N	\N	\N	\N	barred	2026-12-29 10:25:06.790818+00	f	f	t
4f1a324907c5ba5b92f876b063781ef1	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/color-nonogram	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu6ae6c2t	2026-12-29 10:25:06.88441+00	2026-12-29 10:25:06.886948+00	bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u	bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u	f	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:06.877157+00	\N	1	\N	\N	\N	\N	color-nonogram	2026-12-29 10:25:06.886948+00	f	f	t
268ae93d9545c320ee00c1fd8b45579e	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/crossword	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu6d5222t	2026-12-29 10:25:06.986786+00	2026-12-29 10:25:06.996349+00	bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam	bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam	f	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:06.964779+00	\N	1	\N	\N	\N	\N	crossword	2026-12-29 10:25:06.996349+00	f	f	t
8110e9c1a039d6c1d9fe96dbfda2d9c3	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/cryptic	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu6hshc2t	2026-12-29 10:25:07.138175+00	2026-12-29 10:25:07.141103+00	bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4	bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4	f	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:07.12752+00	\N	1	\N	\N	\N	\N	cryptic	2026-12-29 10:25:07.141103+00	f	f	t
658ace5f420d1348953beba9ebe680f8	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/filippine	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu6loi22t	2026-12-29 10:25:07.27833+00	2026-12-29 10:25:07.284165+00	bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y	bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y	f	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:07.267253+00	\N	1	\N	\N	\N	\N	filippine	2026-12-29 10:25:07.284165+00	f	f	t
3916c520d545c059ac90cad05e54251f	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/list	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu6pli22t	2026-12-29 10:25:07.389146+00	2026-12-29 10:25:07.393179+00	bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi	bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi	f	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:07.380633+00	\N	1	\N	\N	\N	\N	list	2026-12-29 10:25:07.393179+00	f	f	t
c590a1b654254f4fea1e8db605cb0104	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/nonogram	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu6tlfs2t	2026-12-29 10:25:07.529039+00	2026-12-29 10:25:07.535138+00	bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy	bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy	f	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:07.513513+00	\N	1	\N	\N	\N	\N	nonogram	2026-12-29 10:25:07.535138+00	f	f	t
fdb6d90a405ec0c567e7390805df459d	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/undated	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu7obvk2t	2026-12-29 10:25:08.392357+00	2026-12-29 10:25:08.396347+00	bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu	bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu	f	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:08.382981+00	\N	1	\N	\N	\N	\N	list	2026-12-29 10:25:08.396347+00	f	f	t
85c2afad6624877cec33189efa63d0b1	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/clue-removed	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgueds3c2t	2026-12-29 10:25:07.634491+00	2026-12-29 10:25:13.3401+00	bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy	bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy	f	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:13.324657+00	\N	2	\N	\N	\N	\N	list	2026-12-29 10:25:13.3401+00	f	f	t
8871d9e9bf7c4c6b6e89a15baea855c7	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/edit-rejected	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgueiv622t	2026-12-29 10:25:07.765499+00	2026-12-29 10:25:13.457593+00	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	bafyreicg62i3marjxajjabgza5c3m4g7bgvxwgf6ykukg7hvmo4pzarhae	f	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:13.447925+00	\N	2	\N	\N	\N	\N	list	2026-12-29 10:25:07.775035+00	f	f	t
d93378b57f17c0e613d545ef23a34493	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/postponed	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sguell422t	2026-12-29 10:25:07.877335+00	2026-12-29 10:25:13.585941+00	bafyreicooo6fuyuvtb5fxk2xcsyxrt55qhnprigapofwvu3gvavlgwmzvy	bafyreighk3hcoum2h456xjtl3qzfje5etichp7yqhn45xyloufr2kvt7oi	t	\N	scheduled	\N	good	2027-02-27 10:25:13+00	2027-02-27 10:25:13+00	2026-12-29 10:25:13.572425+00	\N	2	\N	\N	\N	\N	list	2026-12-29 10:25:13.585941+00	f	f	t
de1e5b01196644dfc9247a96f11d5ad9	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/deleted	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgueqmac2t	2026-12-29 10:25:08.008208+00	2026-12-29 10:25:13.718811+00	\N	\N	t	\N	withdrawn	deleted	good	2026-12-29 10:25:08.008208+00	\N	2026-12-29 10:25:13.709721+00	\N	2	\N	\N	\N	\N	\N	2026-12-29 10:25:13.718811+00	f	f	t
cf030a5c7c59572c694270a013f9ea4d	at://did:plc:yxvr6blo4eep2huzrvquniqa/us.puzzling.puzzle/deactivated	did:plc:yxvr6blo4eep2huzrvquniqa	3n5sgu7koo22t	2026-12-29 10:25:08.285603+00	2026-12-29 10:25:13.865031+00	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	f	\N	withdrawn	account-inactive	account-inactive	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:08.270003+00	\N	2	\N	\N	\N	\N	list	2026-12-29 10:25:13.865031+00	f	f	t
5451817c3d185e5a9c0978160d71d979	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/denied	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgu7gzi22t	2026-12-29 10:25:08.159688+00	2026-12-29 10:25:11.887898+00	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	f	\N	withdrawn	denied	denied	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:08.14582+00	\N	2	\N	\N	\N	\N	list	2026-12-29 10:25:11.887898+00	f	f	t
07df554737f4a37e1881d70b8a38e0f6	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/sealed-scheduled	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgudu5422t	2026-12-29 10:25:12.836108+00	2026-12-29 10:25:12.839718+00	bafyreia6rd2xec6rnjhc5y23z3bzjuka2koj6nyfkk6rodu2zyjahvp24m	\N	t	\N	scheduled	\N	good	2027-01-05 10:24:59+00	2027-01-05 10:24:59+00	2026-12-29 10:25:12.791535+00	\N	1	\N	\N	\N	\N	list	2026-12-29 10:25:12.839718+00	f	f	f
c56b1d719a75513c047195152ed5f4c6	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/draft	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgue2fcc2t	2026-12-29 10:25:13.062111+00	2026-12-29 10:25:13.069344+00	bafyreigg4j3rzkzuyafchzjf5ylpgwewmnts5dqri4q6tedzn54pqldf6m	\N	t	\N	draft	\N	good	3000-01-01 00:00:00+00	\N	2026-12-29 10:25:13.053491+00	\N	1	\N	\N	\N	\N	list	2026-12-29 10:25:13.069344+00	f	f	f
ef5fd917d5a50b7168075138c6d62c4d	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/rejected	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sguea3w22t	2026-12-29 10:25:13.199665+00	2026-12-29 10:25:13.204576+00	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	\N	t	\N	rejected	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:13.188709+00	\N	1	\N	\N	\N	\N	list	2026-12-29 10:25:13.204576+00	f	f	f
7975d4c41f00db5bd63b6051f35e2611	at://did:plc:vn6theyyv6h4nrzb6nd3vcdk/us.puzzling.puzzle/pending	did:plc:vn6theyyv6h4nrzb6nd3vcdk	3n5sgueyo2c2t	2026-12-29 10:25:13.977513+00	2026-12-29 10:25:13.98038+00	bafyreicsrtqbgwwiadak7di3yv5m32ouje2uja4i2ry25s5l2fr42ve6cu	\N	t	\N	pending	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:13.969279+00	\N	1	\N	\N	\N	\N	list	2026-12-29 10:25:13.98038+00	t	f	f
7405f1f5d0d0f52d34ed64ddecb114b5	at://did:plc:vn6theyyv6h4nrzb6nd3vcdk/us.puzzling.puzzle/approved	did:plc:vn6theyyv6h4nrzb6nd3vcdk	3n5sguf327s2t	2026-12-29 10:25:14.054346+00	2026-12-29 10:25:14.132373+00	bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4	bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4	f	72b8c9beba3430c529bf8aea0ef01f21.41d0b759289dfb76	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:14.045512+00	\N	3	\N	\N	\N	\N	list	2026-12-29 10:25:14.132373+00	f	t	t
f860e295a860f31dd027c640a018240d	at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/taken-down	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	3n5sgufajys2t	2026-12-29 10:25:14.225364+00	2026-12-29 10:25:14.341543+00	bafyreieaqc7xu4n4jg7qdkzyp4c3yinuy4wv6lhsp462actayvvxd3exk4	bafyreieaqc7xu4n4jg7qdkzyp4c3yinuy4wv6lhsp462actayvvxd3exk4	f	\N	withdrawn	taken-down	taken-down	2020-03-05 03:00:00+00	\N	2026-12-29 10:25:14.217955+00	\N	2	\N	\N	\N	\N	list	2026-12-29 10:25:14.341543+00	f	f	t
\.


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.revisions (puzzle_id, cid, rules, kid, publish_at, valid, edition, size, kind, title, problems, public_form, clue_memory, record, default_publish_at, approved) FROM stdin;
e085f19863b6e6a495b12f1ce980da30	bafyreif7g44dv6vf6chxatotnywnficbe7bwzikgj6lmqts6wziy5pyww4	a4ad90d58d985dd1d9a67294dee22bde	8IPFdk0fv3eQDqltmBCFOVDKylv9nRfsNa9iFLf_byQ	2020-03-05 03:00:00+00	t	7890dc31a1f7d47fa4dacf84d5581969.07093967cbd91dd4	1692	list	sealed-to-old-key	[]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"sealed-to-old-key","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa46524747970657275732e70757a7a6c696e672e70757a7a6c65667365616c65647903fc65794a68624763694f694a46513052494c555654496977695a57356a496a6f69515449314e6b644454534973496d74705a434936496a684a55455a6b617a426d646a4e6c5555527862485274516b4e4754315a4553336c73646a6c75556d5a7a546d453561555a4d5a6c3969655645694c434a7a645749694f694a6b615751366347786a4f6e686b4e6d70774e57356f61444e334e444a6b6147497a6258426b4e6d74304e794973496d56776179493665794a6a636e59694f694a514c5449314e694973496e67694f694a424e335a744e6a4e73625774514e30786a4f475a435646704b57466859566a6848587a5a68536d5a4252575135593231754d445a4f515768724969776965534936496d566a4d466c356548493059336c7952477849655652684e484e6b64336b7a4d43303262445a6e6545524963323831646c6b7a5a484278637a67694c434a7264486b694f694a4651794a3966512e2e4c794b6f3257396355666866686243682e4677576c6245506e5a46446345354d6d4b674748723470616c6851474e56664f5376645179674850556c7348563035414a4e38493057354e797a63305531495a447a4e736f532d714d42786d3076535f3464786a6343574d4777484c4f324334356743435550776b2d4e387368374556784e4a393057305a6e4642636e3054703539595a3565574d554a6e58413452725350634a473476617779674f47533233485666796269644a636579335263765753664f72794771414656766c2d66436c67446842354a434a3663646941616b4b365a5f742d466a482d4e3849715041574671394169415277695939626d796f344f787547634668307752486551515338654c737037654c7733765a69624b3063613362354e3635377276384b2d573244496e486f386e594e416f6f4d37354852584c76594c676871303378716d39556548534162676a4c364d4441515858396747756c416373585130482d6e667968384f3131735a6668754b4c4837525a364f4f7675734e364d567062693565516c43464f56446f6f615a38663248566d35666972376778516a5543716c327647364544534749645647454b76324548544e62544d386e6e30517a66326831774345584e4f36304a435830693236375f39554c717a304c4446362d76335741486278444c4969305f596852794b51667772725173424b695a715238725549595871344f3172466736375336484a4e67337578534731615269786979695a44486d714a7339363754644277696764675a2d525344526c5a6f4c2d3569347a456b7a675777626b304650746f36694838764f79565032625a72794a555166714a364f66445f794f657a504a66336f305655427a355a6d367044746a4a792e49324e45707643664474544271726e366e6f7837664169637265617465644174781b323032362d31322d32395431303a32353a30352e3432383533345a697075626c69736841747818323032302d30332d30355430333a30303a30302e3030305a	\N	f
79b971ee0883227857a94c3b9854439c	bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	1870	acrostic	A Saying	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/acrostic#1","http://ipuz.org/crossword#1"],"title":"A Saying","author":"A. Setter","dimensions":{"width":5,"height":2},"puzzle":[["1B","2A","3B","4B","#"],["5A","6A","7B","8A","9A"]],"clues":{"Clues":[{"label":"A","clue":"Tools for smoothing nails","cells":[[0,1],[1,0],[1,1],[3,1],[4,1]],"us.puzzling:id":"Clues:A"},{"label":"B","clue":"Entry on a list","cells":[[2,1],[0,0],[3,0],[2,0]],"us.puzzling:id":"Clues:B"}],"Clues:Quote":[{"clue":"[QUOTE]","cells":[[0,0],[1,0],[2,0],[3,0],[0,1],[1,1],[2,1],[3,1],[4,1]],"us.puzzling:id":"Clues:1"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7902997b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f6163726f737469632331222c2022687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c20227469746c65223a20224120536179696e67222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20327d2c202270757a7a6c65223a205b5b223142222c20223241222c20223342222c20223442222c202223225d2c205b223541222c20223641222c20223742222c20223841222c20223941225d5d2c2022736f6c7574696f6e223a205b5b2254222c202249222c20224d222c202245222c202223225d2c205b2246222c20224c222c202249222c202245222c202253225d5d2c2022636c756573223a207b22436c756573223a205b7b226c6162656c223a202241222c2022636c7565223a2022546f6f6c7320666f7220736d6f6f7468696e67206e61696c73222c202263656c6c73223a205b5b302c20315d2c205b312c20305d2c205b312c20315d2c205b332c20315d2c205b342c20315d5d7d2c207b226c6162656c223a202242222c2022636c7565223a2022456e747279206f6e2061206c697374222c202263656c6c73223a205b5b322c20315d2c205b302c20305d2c205b332c20305d2c205b322c20305d5d7d5d2c2022436c7565733a51756f7465223a205b7b22636c7565223a20225b51554f54455d222c202263656c6c73223a205b5b302c20305d2c205b312c20305d2c205b322c20305d2c205b332c20305d2c205b302c20315d2c205b312c20315d2c205b322c20315d2c205b332c20315d2c205b342c20315d5d7d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
c5b224906cffbefa478b4b96dfa79596	bafyreiaw7stuslqou4qzmbeliy2wxm36ttrxtq24mict4jjx6mrhaewkjq	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	32281ff0a58cc0e44d8137c110e03065.5f4f3ec28c4c29f5	1258	answer	Giants	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1"],"title":"Giants","author":"A. Setter","intro":"Name two of the four planets that have rings.","requiredanswers":2,"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{"answer:1":["0bd5585faf4edb30","Jupiter"],"answer:2":["0bd5585faf4edb30","Saturn"],"answer:3":["0bd5585faf4edb30","Uranus"],"answer:4":["0bd5585faf4edb30","Neptune"]}	\\xa4646970757a7901637b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331225d2c20227469746c65223a20224769616e7473222c2022617574686f72223a2022412e20536574746572222c2022696e74726f223a20224e616d652074776f206f662074686520666f757220706c616e657473207468617420686176652072696e67732e222c2022616e7377657273223a205b224a757069746572222c202253617475726e222c20225572616e7573222c20224e657074756e65225d2c20227265717569726564616e7377657273223a20322c20226d6973736573223a207b224d617273223a20224974206861732074776f206d6f6f6e732c20627574206e6f2072696e672e227d2c20226578706c616e6174696f6e223a2022416c6c20666f7572206769616e7420706c616e65747320686176652072696e67732e227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
8e150d27e9ab617d98ed5299a9e7e532	bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	2458	arrowword	Follow the Arrows	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1","http://ipuz.org/crossword/arrowword#1"],"title":"Follow the Arrows","author":"A. Setter","dimensions":{"width":4,"height":4},"clueplacement":"blocks","puzzle":[["#","#","#","#"],["#",0,0,0],["#",0,0,0],["#",0,0,0]],"clues":{"Across":[{"clue":"Taxi","location":[0,1],"cells":[[1,1],[2,1],[3,1]],"us.puzzling:id":"Across:1"},{"clue":"Mined rock","location":[0,2],"cells":[[1,2],[2,2],[3,2]],"us.puzzling:id":"Across:2"},{"clue":"Marry","location":[0,3],"cells":[[1,3],[2,3],[3,3]],"us.puzzling:id":"Across:3"}],"Down":[{"clue":"Dairy animal","location":[1,0],"cells":[[1,1],[1,2],[1,3]],"us.puzzling:id":"Down:1"},{"clue":"Exist, for us","location":[2,0],"cells":[[2,1],[2,2],[2,3]],"us.puzzling:id":"Down:2"},{"clue":"Place to sleep","location":[3,0],"cells":[[3,1],[3,2],[3,3]],"us.puzzling:id":"Down:3"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a79039d7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331222c2022687474703a2f2f6970757a2e6f72672f63726f7373776f72642f6172726f77776f72642331225d2c20227469746c65223a2022466f6c6c6f7720746865204172726f7773222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20342c2022686569676874223a20347d2c2022636c7565706c6163656d656e74223a2022626c6f636b73222c202270757a7a6c65223a205b5b2223222c202223222c202223222c202223225d2c205b2223222c20302c20302c20305d2c205b2223222c20302c20302c20305d2c205b2223222c20302c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2223222c202223222c202223222c202223225d2c205b2223222c202243222c202241222c202242225d2c205b2223222c20224f222c202252222c202245225d2c205b2223222c202257222c202245222c202244225d5d2c2022636c756573223a207b224163726f7373223a205b7b22636c7565223a202254617869222c20226c6f636174696f6e223a205b302c20315d2c202263656c6c73223a205b5b312c20315d2c205b322c20315d2c205b332c20315d5d7d2c207b22636c7565223a20224d696e656420726f636b222c20226c6f636174696f6e223a205b302c20325d2c202263656c6c73223a205b5b312c20325d2c205b322c20325d2c205b332c20325d5d7d2c207b22636c7565223a20224d61727279222c20226c6f636174696f6e223a205b302c20335d2c202263656c6c73223a205b5b312c20335d2c205b322c20335d2c205b332c20335d5d7d5d2c2022446f776e223a205b7b22636c7565223a2022446169727920616e696d616c222c20226c6f636174696f6e223a205b312c20305d2c202263656c6c73223a205b5b312c20315d2c205b312c20325d2c205b312c20335d5d7d2c207b22636c7565223a202245786973742c20666f72207573222c20226c6f636174696f6e223a205b322c20305d2c202263656c6c73223a205b5b322c20315d2c205b322c20325d2c205b322c20335d5d7d2c207b22636c7565223a2022506c61636520746f20736c656570222c20226c6f636174696f6e223a205b332c20305d2c202263656c6c73223a205b5b332c20315d2c205b332c20325d2c205b332c20335d5d7d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
c301f92b2c33d99526fd6a61a06909c8	bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	2385	barred	Behind Bars	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1","https://libipuz.org/barred#1"],"title":"Behind Bars","author":"A. Setter","dimensions":{"width":4,"height":4},"styles":{"T":{"barred":"T"},"L":{"barred":"L"},"TL":{"barred":"TL"}},"puzzle":[[1,2,3,{"cell":4,"style":"L"}],[5,0,0,0],[6,0,0,{"cell":0,"style":"L"}],[{"cell":7,"style":"T"},{"cell":0,"style":"T"},{"cell":0,"style":"T"},0]],"clues":{"Across":[{"number":1,"clue":"Taxi","us.puzzling:id":"Across:1"},{"number":5,"clue":"Sandwich biscuit","us.puzzling:id":"Across:5"},{"number":6,"clue":"Marry","us.puzzling:id":"Across:6"},{"number":7,"clue":"Lend a hand","us.puzzling:id":"Across:7"}],"Down":[{"number":1,"clue":"Dairy animal","us.puzzling:id":"Down:1"},{"number":2,"clue":"Exist, for us","us.puzzling:id":"Down:2"},{"number":3,"clue":"Place to sleep","us.puzzling:id":"Down:3"},{"number":4,"clue":"Broth","us.puzzling:id":"Down:4"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7902d57b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331222c202268747470733a2f2f6c69626970757a2e6f72672f6261727265642331225d2c20227469746c65223a2022426568696e642042617273222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20342c2022686569676874223a20347d2c20227374796c6573223a207b224c223a207b22626172726564223a20224c227d2c202254223a207b22626172726564223a202254227d7d2c202270757a7a6c65223a205b5b312c20322c20332c207b2263656c6c223a20342c20227374796c65223a20224c227d5d2c205b352c20302c20302c20305d2c205b362c20302c20302c207b2263656c6c223a20302c20227374796c65223a20224c227d5d2c205b7b2263656c6c223a20372c20227374796c65223a202254227d2c207b2263656c6c223a20302c20227374796c65223a202254227d2c207b2263656c6c223a20302c20227374796c65223a202254227d2c20305d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c202242222c202253225d2c205b224f222c202252222c202245222c20224f225d2c205b2257222c202245222c202244222c202255225d2c205b2248222c202245222c20224c222c202250225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c202254617869225d2c205b352c202253616e64776963682062697363756974225d2c205b362c20224d61727279225d2c205b372c20224c656e6420612068616e64225d5d2c2022446f776e223a205b5b312c2022446169727920616e696d616c225d2c205b322c202245786973742c20666f72207573225d2c205b332c2022506c61636520746f20736c656570225d2c205b342c202242726f7468225d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
4f1a324907c5ba5b92f876b063781ef1	bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	1586	color-nonogram	In the Park	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["https://puzzling.us/ipuz/nonogram#1"],"title":"In the Park","author":"A. Setter","dimensions":{"width":5,"height":5},"styles":{"G":{"color":"#2e8b57"},"B":{"color":"#8b5a2b"}},"us.puzzling:rowclues":[[{"count":1,"style":"G"}],[{"count":3,"style":"G"}],[{"count":5,"style":"G"}],[{"count":1,"style":"B"}],[{"count":2,"style":"G"},{"count":1,"style":"B"},{"count":2,"style":"G"}]],"us.puzzling:columnclues":[[{"count":1,"style":"G"},{"count":1,"style":"G"}],[{"count":2,"style":"G"},{"count":1,"style":"G"}],[{"count":3,"style":"G"},{"count":2,"style":"B"}],[{"count":2,"style":"G"},{"count":1,"style":"G"}],[{"count":1,"style":"G"},{"count":1,"style":"G"}]],"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7901b17b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b2268747470733a2f2f6c69626970757a2e6f72672f6e6f6e6f6772616d2331222c202268747470733a2f2f6c69626970757a2e6f72672f636f6c6f726e6f6e6f6772616d2331225d2c20227469746c65223a2022496e20746865205061726b222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20357d2c20227374796c6573223a207b2247223a207b22636f6c6f72223a202223326538623537227d2c202242223a207b22636f6c6f72223a202223386235613262227d7d2c202270757a7a6c65223a205b5b302c20302c202247222c20302c20305d2c205b302c202247222c202247222c202247222c20305d2c205b2247222c202247222c202247222c202247222c202247225d2c205b302c20302c202242222c20302c20305d2c205b2247222c202247222c202242222c202247222c202247225d5d2c20226578706c616e6174696f6e223a2022412074726565206f6e2061206c61776e2e227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
268ae93d9545c320ee00c1fd8b45579e	bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	2626	crossword	Four Corners	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"title":"Four Corners","author":"A. Setter","intro":"Add an A to the circled letters and rearrange them to name a part of a long poem.","dimensions":{"width":5,"height":5},"styles":{"ring":{"shapebg":"circle"}},"puzzle":[[{"cell":1,"style":"ring"},0,0,0,{"cell":2,"style":"ring"}],[0,"#","#","#",0],[3,0,0,0,0],[0,"#","#","#",0],[{"cell":4,"style":"ring"},0,0,0,{"cell":0,"style":"ring"}]],"clues":{"Across":[{"number":1,"clue":"Brief part for a star","us.puzzling:id":"Across:1"},{"number":3,"clue":"Proof of being <i>elsewhere</i>","us.puzzling:id":"Across:3"},{"number":4,"clue":"Coin for a slot","us.puzzling:id":"Across:4"}],"Down":[{"number":1,"clue":"Sailor's map","us.puzzling:id":"Down:1"},{"number":2,"clue":"Bulb that brings tears","us.puzzling:id":"Down:2"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7903d97b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c20227469746c65223a2022466f757220436f726e657273222c2022617574686f72223a2022412e20536574746572222c2022696e74726f223a202241646420616e204120746f2074686520636972636c6564206c65747465727320616e64207265617272616e6765207468656d20746f206e616d6520612070617274206f662061206c6f6e6720706f656d2e222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20357d2c20227374796c6573223a207b2272696e67223a207b2273686170656267223a2022636972636c65227d7d2c202270757a7a6c65223a205b5b7b2263656c6c223a20312c20227374796c65223a202272696e67227d2c20302c20302c20302c207b2263656c6c223a20322c20227374796c65223a202272696e67227d5d2c205b302c202223222c202223222c202223222c20305d2c205b332c20302c20302c20302c20305d2c205b302c202223222c202223222c202223222c20305d2c205b7b2263656c6c223a20342c20227374796c65223a202272696e67227d2c20302c20302c20302c207b2263656c6c223a20302c20227374796c65223a202272696e67227d5d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c20224d222c202245222c20224f225d2c205b2248222c202223222c202223222c202223222c20224e225d2c205b2241222c20224c222c202249222c202242222c202249225d2c205b2252222c202223222c202223222c202223222c20224f225d2c205b2254222c20224f222c20224b222c202245222c20224e225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c20224272696566207061727420666f7220612073746172225d2c205b332c202250726f6f66206f66206265696e67203c693e656c736577686572653c2f693e225d2c205b342c2022436f696e20666f72206120736c6f74225d5d2c2022446f776e223a205b5b312c20225361696c6f722773206d6170225d2c205b322c202242756c622074686174206272696e6773207465617273225d5d7d2c2022616e73776572223a202243616e746f222c20226d6973736573223a207b225374616e7a61223a2022557365206f6e6c792074686520636972636c6564206c65747465727320616e64206f6e6520412e227d2c20226578706c616e6174696f6e223a2022432c204f2c205420616e64204e2c207769746820616e20412c206d616b652043414e544f2e227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
8110e9c1a039d6c1d9fe96dbfda2d9c3	bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	2346	cryptic	Small Change	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1","http://ipuz.org/crossword/crypticcrossword#1"],"title":"Small Change","author":"A. Setter","dimensions":{"width":5,"height":5},"showenumerations":true,"puzzle":[[1,0,0,0,2],[0,"#","#","#",0],[0,"#","#","#",0],[0,"#","#","#",0],[3,0,0,0,0]],"clues":{"Across":[{"number":1,"clue":"Fruit from a chopped melon","enumeration":"5","us.puzzling:id":"Across:1"},{"number":3,"clue":"Faint sign of a broken crate","enumeration":"5","us.puzzling:id":"Across:3"}],"Down":[{"number":1,"clue":"Stale mixture is the smallest","enumeration":"5","us.puzzling:id":"Down:1"},{"number":2,"clue":"Nobody at midday, heading east","enumeration":"2 3","us.puzzling:id":"Down:2"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a79039e7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331222c2022687474703a2f2f6970757a2e6f72672f63726f7373776f72642f6372797074696363726f7373776f72642331225d2c20227469746c65223a2022536d616c6c204368616e6765222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20357d2c202273686f77656e756d65726174696f6e73223a20747275652c202270757a7a6c65223a205b5b312c20302c20302c20302c20325d2c205b302c202223222c202223222c202223222c20305d2c205b302c202223222c202223222c202223222c20305d2c205b302c202223222c202223222c202223222c20305d2c205b332c20302c20302c20302c20305d5d2c2022736f6c7574696f6e223a205b5b224c222c202245222c20224d222c20224f222c20224e225d2c205b2245222c202223222c202223222c202223222c20224f225d2c205b2241222c202223222c202223222c202223222c20224f225d2c205b2253222c202223222c202223222c202223222c20224e225d2c205b2254222c202252222c202241222c202243222c202245225d5d2c2022636c756573223a207b224163726f7373223a205b7b226e756d626572223a20312c2022636c7565223a202246727569742066726f6d20612063686f70706564206d656c6f6e222c2022656e756d65726174696f6e223a202235222c20226578706c616e6174696f6e223a2022416e20616e616772616d206f66204d454c4f4e2e227d2c207b226e756d626572223a20332c2022636c7565223a20224661696e74207369676e206f6620612062726f6b656e206372617465222c2022656e756d65726174696f6e223a202235227d5d2c2022446f776e223a205b7b226e756d626572223a20312c2022636c7565223a20225374616c65206d6978747572652069732074686520736d616c6c657374222c2022656e756d65726174696f6e223a202235227d2c207b226e756d626572223a20322c2022636c7565223a20224e6f626f6479206174206d69646461792c2068656164696e672065617374222c2022656e756d65726174696f6e223a2022322033222c2022616e73776572223a20224e6f206f6e65222c20226578706c616e6174696f6e223a20224e4f4f4e20616e6420452e227d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
658ace5f420d1348953beba9ebe680f8	bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	2233	filippine	Op het water	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1","https://libipuz.org/filippine#1"],"title":"Op het water","author":"A. Setter","dimensions":{"width":5,"height":3},"intro":"De gemarkeerde kolom geeft de oplossing.","org.libipuz:locale":"nl_NL","org.libipuz:charset":["A","B","C","D","E","F","G","H","I","IJ","J","K","L","M","N","O","P","Q","R","S","T","U","V","W","X","Y","Z"],"puzzle":[[1,{"cell":0,"style":{"highlight":true}},0,null,null],[2,{"cell":0,"style":{"highlight":true}},0,null,null],[3,{"cell":0,"style":{"highlight":true}},0,0,0]],"clues":{"Across":[{"number":1,"clue":"Schip van Noach","us.puzzling:id":"Across:1"},{"number":2,"clue":"Houdt het water tegen","us.puzzling:id":"Across:2"},{"number":3,"clue":"Houdt een schip op zijn plaats","us.puzzling:id":"Across:3"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7903687b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331222c202268747470733a2f2f6c69626970757a2e6f72672f66696c697070696e652331225d2c20227469746c65223a20224f7020686574207761746572222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20337d2c2022696e74726f223a202244652067656d61726b6565726465206b6f6c6f6d206765656674206465206f706c6f7373696e672e222c20226f72672e6c69626970757a3a6c6f63616c65223a20226e6c5f4e4c222c20226f72672e6c69626970757a3a63686172736574223a205b2241222c202242222c202243222c202244222c202245222c202246222c202247222c202248222c202249222c2022494a222c20224a222c20224b222c20224c222c20224d222c20224e222c20224f222c202250222c202251222c202252222c202253222c202254222c202255222c202256222c202257222c202258222c202259222c20225a225d2c202270757a7a6c65223a205b5b312c207b2263656c6c223a20302c20227374796c65223a207b22686967686c69676874223a20747275657d7d2c20302c206e756c6c2c206e756c6c5d2c205b322c207b2263656c6c223a20302c20227374796c65223a207b22686967686c69676874223a20747275657d7d2c20302c206e756c6c2c206e756c6c5d2c205b332c207b2263656c6c223a20302c20227374796c65223a207b22686967686c69676874223a20747275657d7d2c20302c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2241222c202252222c20224b222c206e756c6c2c206e756c6c5d2c205b2244222c2022494a222c20224b222c206e756c6c2c206e756c6c5d2c205b2241222c20224e222c20224b222c202245222c202252225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c202253636869702076616e204e6f616368225d2c205b322c2022486f7564742068657420776174657220746567656e225d2c205b332c2022486f7564742065656e207363686970206f70207a696a6e20706c61617473225d5d7d2c2022616e73776572223a202252696a6e227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
3916c520d545c059ac90cad05e54251f	bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	2157	list	Look Up	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"Look Up","author":"A. Setter","intro":"Name each sight in the night sky.","us.puzzling:enumerationstyle":"count","clues":{"Clues":[{"us.puzzling:id":"c1","clue":"The brightest star after the Sun","enumeration":"6"},{"us.puzzling:id":"c2","clue":"Our own galaxy, <i>seen from inside</i>","enumeration":"5 3"},{"us.puzzling:id":"c3","clue":"The herdsman, with Arcturus at his knee","enumeration":"6"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{"c1":["The brightest star after the Sun","Sirius"],"c2":["Our own galaxy, <i>seen from inside</i>","Milky Way"],"c3":["The herdsman, with Arcturus at his knee","Boötes"]}	\\xa4646970757a7903737b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a20224c6f6f6b205570222c2022617574686f72223a2022412e20536574746572222c2022696e74726f223a20224e616d65206561636820736967687420696e20746865206e6967687420736b792e222c20226578706c616e6174696f6e223a20224e6f6e65206f66207468656d206e6565647320612074656c6573636f70652e222c202275732e70757a7a6c696e673a656e756d65726174696f6e7374796c65223a2022636f756e74222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a20226331222c2022636c7565223a2022546865206272696768746573742073746172206166746572207468652053756e222c2022656e756d65726174696f6e223a202236222c2022616e73776572223a2022536972697573222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b22446f672053746172225d2c20226578706c616e6174696f6e223a202253697269757320697320382e36206c6967687420796561727320617761792e227d2c207b2275732e70757a7a6c696e673a6964223a20226332222c2022636c7565223a20224f7572206f776e2067616c6178792c203c693e7365656e2066726f6d20696e736964653c2f693e222c2022656e756d65726174696f6e223a2022352033222c2022616e73776572223a20224d696c6b7920576179222c202275732e70757a7a6c696e673a6d61746368223a20224d696c6b795c5c20576179227d2c207b2275732e70757a7a6c696e673a6964223a20226333222c2022636c7565223a20225468652068657264736d616e2c207769746820417263747572757320617420686973206b6e6565222c2022656e756d65726174696f6e223a202236222c2022616e73776572223a2022426f5c7530306636746573227d5d7d2c20226d6973736573223a207b22506f6c61726973223a202246616d6f75732c20627574206661722066726f6d20746865206272696768746573742e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
c590a1b654254f4fea1e8db605cb0104	bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	1133	nonogram	With Feeling	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["https://puzzling.us/ipuz/nonogram#1"],"title":"With Feeling","author":"A. Setter","dimensions":{"width":5,"height":5},"us.puzzling:rowclues":[[{"count":1},{"count":1}],[{"count":5}],[{"count":5}],[{"count":3}],[{"count":1}]],"us.puzzling:columnclues":[[{"count":2}],[{"count":4}],[{"count":4}],[{"count":4}],[{"count":2}]],"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7901427b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b2268747470733a2f2f6c69626970757a2e6f72672f6e6f6e6f6772616d2331225d2c20227469746c65223a202257697468204665656c696e67222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20357d2c202270757a7a6c65223a205b5b302c202223222c20302c202223222c20305d2c205b2223222c202223222c202223222c202223222c202223225d2c205b2223222c202223222c202223222c202223222c202223225d2c205b302c202223222c202223222c202223222c20305d2c205b302c20302c202223222c20302c20305d5d2c20226578706c616e6174696f6e223a2022412068656172742e227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
8871d9e9bf7c4c6b6e89a15baea855c7	bafyreicg62i3marjxajjabgza5c3m4g7bgvxwgf6ykukg7hvmo4pzarhae	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	1228	list	edit-rejected	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"edit-rejected","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d67b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a2022656469742d72656a6563746564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
d93378b57f17c0e613d545ef23a34493	bafyreighk3hcoum2h456xjtl3qzfje5etichp7yqhn45xyloufr2kvt7oi	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	82ebb5cf4a1fda265a425afa5b3c8991.9a7860c89436396c	1220	list	postponed	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"postponed","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d27b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a2022706f7374706f6e6564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
5451817c3d185e5a9c0978160d71d979	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	3cbd0cf55bb035ac627b580a284b4b34.9ec1a01dcd5339c6	1214	list	denied	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"denied","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901cf7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a202264656e696564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
cf030a5c7c59572c694270a013f9ea4d	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	1e0bc03afe43549a02bfbcb209c4d9ad.1dd5ba18075c4fbf	1224	list	deactivated	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"deactivated","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d47b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a20226465616374697661746564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
fdb6d90a405ec0c567e7390805df459d	bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	1179	list	undated	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"undated","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa3646970757a7901d07b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a2022756e6461746564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
d93378b57f17c0e613d545ef23a34493	bafyreicooo6fuyuvtb5fxk2xcsyxrt55qhnprigapofwvu3gvavlgwmzvy	a4ad90d58d985dd1d9a67294dee22bde	\N	2027-02-27 10:25:13+00	t	dc508816d9cfc8cad9f2bfa81fb32cd7.ebfffc0eed636cd0	1220	list	postponed	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"postponed","date":"02/27/2027","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d27b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a2022706f7374706f6e6564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032372d30322d32375431303a32353a31332b30303a3030	\N	f
7975d4c41f00db5bd63b6051f35e2611	bafyreicsrtqbgwwiadak7di3yv5m32ouje2uja4i2ry25s5l2fr42ve6cu	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	7ad9cd52be57cea34bbfd3bc1a2ad3d5.3ad012bed9bea06a	1216	list	pending	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"pending","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d07b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a202270656e64696e67222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
07df554737f4a37e1881d70b8a38e0f6	bafyreia6rd2xec6rnjhc5y23z3bzjuka2koj6nyfkk6rodu2zyjahvp24m	a4ad90d58d985dd1d9a67294dee22bde	1Y-QAGPLJ_Q7V_gfO5uBgnzuCHP4O9TaNJ5qEOWlXXY	2027-01-05 10:24:59+00	t	0ffc73ede2d1ce5575b45d7cf1f5e842.b126c8dd6c32f3d9	1690	list	sealed-scheduled	[]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"sealed-scheduled","date":"01/05/2027","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa46524747970657275732e70757a7a6c696e672e70757a7a6c65667365616c65647903fb65794a68624763694f694a46513052494c555654496977695a57356a496a6f69515449314e6b644454534973496d74705a434936496a465a4c5646425231424d536c39524e315a665a325a504e5856435a32353664554e49554452504f565268546b6f31635556505632785957466b694c434a7a645749694f694a6b615751366347786a4f6e686b4e6d70774e57356f61444e334e444a6b6147497a6258426b4e6d74304e794973496d56776179493665794a6a636e59694f694a514c5449314e694973496e67694f694a58546e424c5355684b626e56584d33527356444d3454444a3553554a30537a4a554e573166536d4642556c6c52646b704d576a5530555852564969776965534936496931544f575a4f546c4d795a6b31725a33526a4d47704f57454a364c56684e5456704b55566c35626c4666596b4e4b51326442636b315565574d694c434a7264486b694f694a4651794a3966512e2e6333615439346263686e47614167776e2e694c5a6341575963644c6646676e4f4b46336f646939393555506b586e3539584f596f612d6f6173744e5137384f6d6d3737456c4746336d7a38724177734455386b77315a68654845786a6b514d7933377249676c374e4331777330597258506846454c53517641434877656e7a48794f38444e31566a3162792d44514b4d73646e74594f7a7353687a727762697879726262444975423672776b6e33465f37704753677064357133546d7333365031755667623455694b6e4e6173616f6777453659367876702d4a6b56426f485035597658473864644453626475795438796e7a78487152375544554e637544316f514e637658755a473744477759675a37715958576f457367425132563836587334416c79576d7251706e6d454571454c75575341646a6f3932426f785562465f575f4c5a4f6946657756714b416f7a45535a4a5a3452554f77567874506f43675155796d323847766d4d3565795f724250554c694f4558765350356a6d466d63515a52515752645a6b38354f6d4558494678597a7351307278555730625175356c664752376d66567757467052626e5a424e45747142376a4859426a773766517058465664653068736378782d582d5959484f486c5a41514372347158624a636e3250526972746a453568774f4b744451454d543271652d3666615f6f6447464849696c736448535445642d3861557a6230654f7971434f616137514c6d6b4f68506e35445978454347454763637150647477716c34765f6f486747376b346c35366a4b43393658676a78304634416d31495632434c52795771675075704d2d564a6a4f524744644e566343564464712d48564445424b4b3457753157387a7332754a484b48452e45583954334534514a516d2d7362535870507242387769637265617465644174781b323032362d31322d32395431303a32353a31322e3733343737375a697075626c69736841747818323032372d30312d30355431303a32343a35392e3030305a	\N	f
c56b1d719a75513c047195152ed5f4c6	bafyreigg4j3rzkzuyafchzjf5ylpgwewmnts5dqri4q6tedzn54pqldf6m	a4ad90d58d985dd1d9a67294dee22bde	\N	3000-01-01 00:00:00+00	t	b4af5baa19613bf8f8057e19a1d409a5.ba7e4ccc109a66bd	1212	list	draft	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"draft","date":"12/31/2999","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901ce7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a20226472616674222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819333030302d30312d30315430303a30303a30302b30303a3030	\N	f
ef5fd917d5a50b7168075138c6d62c4d	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	f	\N	837	list	Broken	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "error", "code": "forbidden-field", "path": "/checksum", "message": "Remove the checksum: short answers can be worked out from it.", "line": 1, "column": 465}, {"severity": "error", "code": "forbidden-field", "path": "/randomize", "message": "The list kind does not define this field. Remove it.", "line": 1, "column": 487}]	\N	\N	\\xa4646970757a7901f87b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a202242726f6b656e222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d2c2022636865636b73756d223a205b2273616c74225d2c202272616e646f6d697a65223a20747275657d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
85c2afad6624877cec33189efa63d0b1	bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	1241	list	Capitals	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"Capitals","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"],"c":["Of Peru","Lima"]}	\\xa4646970757a7901d17b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a20224361706974616c73222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
8871d9e9bf7c4c6b6e89a15baea855c7	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	f	\N	837	list	Broken	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "error", "code": "forbidden-field", "path": "/checksum", "message": "Remove the checksum: short answers can be worked out from it.", "line": 1, "column": 465}, {"severity": "error", "code": "forbidden-field", "path": "/randomize", "message": "The list kind does not define this field. Remove it.", "line": 1, "column": 487}]	\N	\N	\\xa4646970757a7901f87b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a202242726f6b656e222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d2c2022636865636b73756d223a205b2273616c74225d2c202272616e646f6d697a65223a20747275657d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
7405f1f5d0d0f52d34ed64ddecb114b5	bafyreicgsm4xjdynbbhvpbatfyfwmjqyyd7cgbjz5lwcjr4fwcsmddavh4	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	72b8c9beba3430c529bf8aea0ef01f21.41d0b759289dfb76	1218	list	approved	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"approved","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d17b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a2022617070726f766564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	t
f860e295a860f31dd027c640a018240d	bafyreieaqc7xu4n4jg7qdkzyp4c3yinuy4wv6lhsp462actayvvxd3exk4	a4ad90d58d985dd1d9a67294dee22bde	\N	2020-03-05 03:00:00+00	t	5d697008ae95ee0dcb56ca9ac8938e15.ad12e3c3164c20d9	1222	list	taken-down	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"taken-down","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d37b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a202274616b656e2d646f776e222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
\.


--
-- Data for Name: sealing_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sealing_keys (kid) FROM stdin;
8IPFdk0fv3eQDqltmBCFOVDKylv9nRfsNa9iFLf_byQ
1Y-QAGPLJ_Q7V_gfO5uBgnzuCHP4O9TaNJ5qEOWlXXY
\.


--
-- Data for Name: takedowns; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.takedowns (subject, author, down, note, at, unapplied) FROM stdin;
at://did:plc:xd6jp5nhh3w42dhb3mpd6kt7/us.puzzling.puzzle/taken-down	did:plc:xd6jp5nhh3w42dhb3mpd6kt7	t	A complaint	2026-12-29 10:25:14.324646+00	\N
\.


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 33, true);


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
-- Name: approvals pk_approvals; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT pk_approvals PRIMARY KEY (puzzle_id);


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
-- Name: feed pk_feed; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feed
    ADD CONSTRAINT pk_feed PRIMARY KEY (seq);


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
-- Name: takedowns pk_takedowns; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.takedowns
    ADD CONSTRAINT pk_takedowns PRIMARY KEY (subject);


--
-- Name: ix_deliveries_output_priority_publish_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_deliveries_output_priority_publish_at ON public.deliveries USING btree (output, priority, publish_at);


--
-- Name: ix_events_puzzle_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_events_puzzle_id ON public.events USING btree (puzzle_id);


--
-- Name: ix_inbox_queue_retry_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_inbox_queue_retry_at ON public.inbox USING btree (queue, retry_at);


--
-- Name: ix_puzzles_author_state_listed_at_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_author_state_listed_at_id ON public.puzzles USING btree (author, state, listed_at, id);


--
-- Name: ix_puzzles_due_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_due_at ON public.puzzles USING btree (due_at);


--
-- Name: ix_puzzles_pending_listed_at_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_pending_listed_at_id ON public.puzzles USING btree (pending, listed_at, id);


--
-- Name: ix_puzzles_state_kind_listed_at_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_state_kind_listed_at_id ON public.puzzles USING btree (state, kind, listed_at, id);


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
-- Name: ix_takedowns_author; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_takedowns_author ON public.takedowns USING btree (author);


--
-- Name: ix_takedowns_unapplied; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_takedowns_unapplied ON public.takedowns USING btree (unapplied);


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

\unrestrict qhMvy9vcO2GXEdn7541AqbWB4ucPMrKkNaKAJkeDzWV2oEHGhdjs3bmwGatAtWN

