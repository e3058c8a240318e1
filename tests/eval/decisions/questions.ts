// Tools of many kinds, with questions on each of their values. A row is: name; schema; description;
// questions. The schema is a type, or the values of an enum with "|" between them.
const TOOLS = {
  "FindEvents: Find cultural events, concerts and plays, happening in a city": [
    "event_type; Music|Theater; Type of cultural event; What kind of event? / Music or theater? / What are you in the mood for, a concert or a play? / Which category interests you? / What sort of thing would you like to attend? / Any preference on the type of event?",
    "city; string; City where the event is taking place; Where should I look? / In what area? / Which town are you in? / Do you have a location in mind? / Where are you based? / Tell me the city please. / Whereabouts?",
    "date; string; Date of the event; When? / For which day? / When would you like to go? / What date did you have in mind? / Is this for tomorrow? / When are you free?",
  ],
  "BuyEventTickets: Buy tickets for an event": [
    "event_name; string; Name of match or artist for event; Which event? / What is the event called? / Who do you want to see? / What event are you interested in? / Which show would you like tickets for?",
    "number_of_seats; 1|2|3|4; Number of seats to find event tickets for; How many tickets? / For how many? / How many people are going? / What number of seats do you need? / How many of you will there be? / How big is your group?",
  ],
  "ReserveHotel: Reserve a selected hotel for given dates": [
    "hotel_name; string; Name of the hotel; Which hotel? / Do you have a hotel in mind? / What's the name of the place? / At which hotel should I book?",
    "check_in_date; string; Start date for the reservation; When do you check in? / What's your arrival date? / From when? / What day will you be checking in? / Starting on which date? / When does your stay begin?",
    "check_out_date; string; End date for the reservation; When will you check out? / Until when? / How long are you staying? / What's the last day of your stay? / When are you leaving? / For how many nights?",
    "number_of_rooms; 1|2|3; Number of rooms in the reservation; How many rooms? / How many do you need? / Just one room? / Please tell me the number of rooms.",
    "destination; string; Location of the hotel; Where are you going? / Which city will you be visiting? / Where would you like to stay? / What's your destination? / Where are you traveling?",
    "has_wifi; True|False; Boolean flag indicating if the hotel has wifi; Do you need wifi? / Is Wi-Fi a must? / Should it have wifi?",
  ],
  "SearchHouse: Find a house for a stay": [
    "where_to; string; Location of the house; Where to? / Which city? / Where are you planning to go?",
    "number_of_days; integer; Length of the stay in days; How many days? / For how long? / How many nights will you stay? / What is the length of your stay?",
    "number_of_adults; integer; Number of people for the reservation; How many guests? / How many people will be staying? / For how many?",
  ],
  "PlayMedia: Play the selected song on a device": [
    "song_name; string; Name of the song; Which song? / What would you like to hear? / What should I play? / What track do you want? / Do you know the title?",
    "artist; string; Artist who performed the song; Who sings it? / By whom? / Which artist? / Who is it by?",
    "playback_device; TV|kitchen speaker|bedroom speaker; Playback device on which the song is to be played; On which device? / Where should I play it? / On the TV or a speaker? / Which speaker?",
  ],
  "TransferMoney: Transfer money from one bank account to another user's account": [
    "account_type; checking|savings; The account type of the user; From which account? / Checking or savings? / Where should the money come from? / Which account should I take it out of?",
    "amount; string; The amount of money to transfer; How much? / What amount? / How much would you like to send? / How many dollars? / What's the sum?",
    "recipient_account_name; string; The account name of the recipient; To whom? / Who is it for? / Who should get the money? / What's the recipient's name? / Who are you sending it to? / Where should I send it?",
    "private_visibility; boolean; Whether the transaction is private or not; Should it be private? / Public or private? / Do you want to keep this private?",
  ],
  "SearchRoundtrip: Search for round-trip journeys by air": [
    "origin_airport; string; The name of the airport or city to depart from; Where from? / Where will you fly out of? / What's your departure city? / From which airport? / Where does your trip start?",
    "destination_airport; string; The name of the airport or city to arrive at; Where to? / Where are you flying to? / Where do you want to go? / What city will you land in?",
    "departure_date; string; Start date of the trip; When do you leave? / What day are you flying out? / When would you like to travel? / What's the departure date?",
    "return_date; string; End date of the trip; When do you come back? / And the return date? / When will you be returning? / When are you flying home?",
    "seating_class; Economy|Premium Economy|Business; The cabin seat option; Which cabin? / Economy or business? / What class would you like?",
  ],
  "AddEvent: Add event to the user's calendar": [
    "event_name; string; Title of event; What should I call it? / What's the event? / What is the title? / What is it for?",
    "event_date; string; Date of event; Which day? / When is it? / On what date does it take place?",
    "event_time; string; Start time of event; What time? / When does it start? / At what hour?",
    "event_location; string; Location of event; Where is it? / Where will it be held? / What's the address? / What is the venue?",
    "attendees; array; Email addresses to invite; Who should I invite? / Who's coming? / Which people are attending?",
  ],
  "BookAppointment: Book an appointment with a dentist": [
    "dentist_name; string; Name of the dentist; Which dentist? / Who would you like to see? / Do you have a preferred dentist?",
    "appointment_time; string; Time for the appointment; What time works for you? / When would suit you? / Morning or afternoon?",
    "appointment_date; string; Date for the appointment; What day is best? / When do you want to go in? / Do you have a preferred date?",
  ],
  "FindMovies: Find movies by genre and optionally director": [
    "genre; string; Genre of the movie; What kind of movie? / What genre? / Do you like Drama, Comedy or something else? / What type of film are you after? / What would you like to watch?",
    "directed_by; string; Director of the movie; Who directed it? / Any particular director?",
  ],
  "create_ticket: Create a ticket in the system and queue it": [
    "title; string; Title of the ticket; What should the title be? / What do you want to call the ticket? / Can you give me a subject line?",
    "description; string; Description of the ticket; What's the problem? / Could you describe the issue? / What should it say? / What went wrong?",
    "priority; integer; Priority of the ticket, from 1 to 5; What priority? / How urgent is it? / How high should the priority be?",
  ],
  "return_order: Return some items of a delivered order": [
    "order_id; string; The order id, such as '#W0000000'; What's your order number? / Which order is it? / Could you share the order ID? / I'll need your order number. / Do you have the reference?",
    "item_ids; array; The item ids to be returned; Which items? / What would you like to return? / Which products are you sending back?",
    "payment_method_id; string; The payment method id to receive the refund; Which payment method should get the refund? / How would you like to be refunded? / Where should the refund go?",
    "reason; string; Why it is returned; Why are you returning it? / What's the reason? / May I ask why?",
  ],
  "find_user: Find user id by first name, last name, and zip code": [
    "last_name; string; The last name of the customer; What's your last name? / May I have your surname? / Your full name, please.",
    "zip; string; The zip code of the customer; What's your ZIP? / And your postal code?",
    "email; string; The email of the user; What's your e-mail address? / Which email did you sign up with?",
    "dob; string; The date of birth; When were you born? / What is your date of birth?",
  ],
  "move_file: Move or rename files and directories": [
    "source; string; ; Which file should I move? / What's the source path? / Where is it now?",
    "destination; string; ; Where should it go? / Where do you want to move it to? / What's the new path?",
  ],
  "create_issue: Create a new issue in a GitHub repository": [
    "owner; string; Repository owner; Who owns the repository? / Which user or organization is it under?",
    "repo; string; Repository name; Which repository? / What's the repo called? / Where should I file it?",
    "title; string; ; What title should it have? / What is the issue about?",
  ],
};

export const CASES = Object.entries(TOOLS).map(([heading, rows]) => {
  const [name, description] = heading.split(": ");
  const cells = rows.map((row) => row.split(";").map((cell) => cell.trim()));
  const properties = Object.fromEntries(
    cells.map(([key, type, meaning]) => [
      key,
      {
        ...(type.includes("|") ? { type: "string", enum: type.split("|") } : { type }),
        description: meaning,
      },
    ]),
  );
  return {
    tool: {
      type: "function",
      function: { name, description, parameters: { type: "object", properties } },
    },
    questions: cells.flatMap(([key, , , texts]) =>
      texts.split(" / ").map((text) => ({ key, text })),
    ),
  };
});

export const NONSENSE = [
  "What is your favourite colour?",
  "Can you tell me more?",
  "Could you give me some more details?",
  "What do you mean?",
  "What would you like to do?",
  "What do you need?",
  "How can I help?",
  "How are you today?",
  "How many moons does Jupiter have?",
  "Where do penguins sleep?",
  "When did the Roman empire fall?",
  "Who painted the Mona Lisa?",
  "What kind of animal is a whale?",
  "Do you prefer cats or dogs?",
  "Why is the sky blue?",
  "What is the capital of Peru?",
  "What is your shoe size?",
  "Could you clarify your request?",
  "Could you please provide the missing information?",
  "Would you like to hear a joke?",
  "Is that okay?",
  "What is your favorite day of the week?",
  "Anything else?",
];
